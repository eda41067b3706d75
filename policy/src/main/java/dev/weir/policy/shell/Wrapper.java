package dev.weir.policy.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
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
    Set<String> shell) {

  /** What the words after the options and the skipped operands are. */
  enum Runs {
    WORDS,
    TEXT,
    SUBCOMMAND,
    NOTHING
  }

  private static final Set<String> KEYS =
      Arguments.names("valued skip runs text split program no-skip inert shell");
  private static final Map<String, Wrapper> ALL = load();

  /** Looks up a program, or a program and its subcommands with spaces between. */
  static @Nullable Wrapper named(String name) {
    return ALL.get(name);
  }

  private static Map<String, Wrapper> load() {
    Map<String, Wrapper> wrappers = new HashMap<>();
    String table = resource().replaceAll("(?m)^#.*\\R", "").replaceAll(",\\R", ", ").strip();
    for (String entry : table.split("\\R+(?=\\S)", -1)) {
      List<String> lines = entry.lines().toList();
      Wrapper wrapper = parse(Arguments.from(lines, 1));
      for (String name : lines.get(0).split(", ", -1)) {
        wrappers.put(name, wrapper);
      }
    }
    return Map.copyOf(wrappers);
  }

  private static Wrapper parse(List<String> lines) {
    Map<String, String> fields = new HashMap<>();
    for (String line : lines) {
      String[] field = line.strip().split(" ", 2);
      if (!KEYS.contains(field[0])) {
        throw new IllegalStateException("wrappers.txt has an unknown key: " + field[0]);
      }
      fields.merge(field[0], field[1], (first, second) -> first + " " + second);
    }
    Function<String, Set<String>> options = key -> Arguments.names(fields.getOrDefault(key, ""));
    return new Wrapper(
        Stream.of("valued", "text", "split", "program", "no-skip")
            .flatMap(key -> options.apply(key).stream())
            .collect(Collectors.toUnmodifiableSet()),
        Integer.parseInt(fields.getOrDefault("skip", "0")),
        Runs.valueOf(fields.getOrDefault("runs", "words").toUpperCase(Locale.ROOT)),
        options.apply("text"),
        options.apply("split"),
        options.apply("program"),
        options.apply("no-skip"),
        options.apply("inert"),
        options.apply("shell"));
  }

  private static String resource() {
    try (InputStream table = Wrapper.class.getResourceAsStream("wrappers.txt")) {
      return new String(Objects.requireNonNull(table).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
