package dev.weir.policy.shell;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a program that runs another takes its arguments: one entry of {@code wrappers.txt}, where the
 * keys are explained.
 */
record Wrapper(
    Set<String> valued,
    int skip,
    Runs runs,
    Set<String> text,
    Set<String> split,
    Set<String> program,
    Set<String> noSkip,
    Set<String> inert,
    Set<String> shell,
    Set<String> elsewhere,
    Set<String> after,
    Set<String> own,
    @Nullable String interpreter) {

  /** What the words after the options and the skipped operands are. */
  enum Runs {
    WORDS,
    TEXT,
    KEYS,
    SUBCOMMAND,
    AFTER_DASHES,
    NOTHING
  }

  private static final String KEYS =
      "valued skip runs text split program no-skip inert shell elsewhere after own interpreter";
  private static final Map<String, Wrapper> ALL = load();

  /** Looks up a program, or a program and its subcommands with spaces between. */
  static @Nullable Wrapper named(String name) {
    return ALL.get(name);
  }

  private static Map<String, Wrapper> load() {
    Map<String, Wrapper> wrappers = new HashMap<>();
    for (Table.Row row : Table.rows("wrappers.txt", KEYS)) {
      Wrapper wrapper = of(row);
      for (String name : row.names()) {
        if (wrappers.put(name, wrapper) != null) {
          throw new IllegalStateException("wrappers.txt lists a name twice: " + name);
        }
      }
    }
    return Map.copyOf(wrappers);
  }

  private static Wrapper of(Table.Row row) {
    return new Wrapper(
        Stream.of("valued", "text", "split", "program", "no-skip")
            .flatMap(key -> row.get(key).stream())
            .collect(Collectors.toUnmodifiableSet()),
        Integer.parseInt(row.one("skip", "0")),
        Runs.valueOf(row.one("runs", "words").toUpperCase(Locale.ROOT).replace('-', '_')),
        row.get("text"),
        row.get("split"),
        row.get("program"),
        row.get("no-skip"),
        row.get("inert"),
        row.get("shell"),
        row.get("elsewhere"),
        row.get("after"),
        row.get("own"),
        row.get("interpreter").stream().findFirst().orElse(null));
  }
}
