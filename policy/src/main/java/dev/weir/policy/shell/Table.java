package dev.weir.policy.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Facts about programs, from a resource. An entry is a list of {@link CommandPattern}s, then
 * indented lines of a key and its values. Each file explains its own keys.
 */
final class Table {
  /** One entry. A key that is given twice has the values of both lines. */
  record Row(List<String> names, Map<String, Set<String>> fields) {
    Set<String> get(String key) {
      return fields.getOrDefault(key, Set.of());
    }

    /** The value of a key that takes just one. */
    String one(String key, String otherwise) {
      return get(key).stream().findFirst().orElse(otherwise);
    }
  }

  /** The entry for a command, and the command's arguments without its subcommands. */
  record Match(Row row, Arguments arguments) {
    /** Whether the key says {@code always}, or lists an option that was given. */
    boolean has(String key) {
      return row.get(key).contains("always") || arguments.hasExactly(row.get(key));
    }

    List<String> values(String key) {
      return arguments.exactValues(row.get(key));
    }
  }

  private record Listed(CommandPattern pattern, Row row, Set<String> valued) {}

  private final Map<String, List<Listed>> byProgram = new HashMap<>();

  /**
   * @param valuedKeys the keys whose options take a value, besides {@code valued}
   * @param otherKeys the rest, besides {@code with}, which lists options of which one must be given
   */
  Table(String resource, String valuedKeys, String otherKeys) {
    for (Row row : rows(resource, String.join(" ", "valued with", valuedKeys, otherKeys))) {
      Set<String> valued = new HashSet<>(row.get("valued"));
      Arguments.names(valuedKeys).forEach(key -> valued.addAll(row.get(key)));
      for (String name : row.names()) {
        Listed listed = new Listed(CommandPattern.of(name), row, valued);
        for (String program : listed.pattern().programs()) {
          byProgram.computeIfAbsent(program, key -> new ArrayList<>()).add(listed);
        }
      }
    }
  }

  boolean lists(String program) {
    return byProgram.containsKey(program);
  }

  /** The first entry that fits the command. */
  @Nullable Match find(SimpleCommand call) {
    return find(call.program(), call.arguments(), Integer.MAX_VALUE);
  }

  /** As {@link #find}, for programs whose own options end at their first operand. */
  @Nullable Match findLeading(String program, List<String> arguments) {
    return find(program, arguments, 0);
  }

  private @Nullable Match find(String program, List<String> arguments, int skipped) {
    for (Listed listed : byProgram.getOrDefault(program, List.of())) {
      List<String> rest = listed.pattern().rest(inFull(arguments, listed.row()), listed.valued());
      if (rest != null) {
        Match match = new Match(listed.row(), Arguments.exactly(rest, listed.valued(), skipped));
        if (listed.row().get("with").isEmpty() || match.has("with")) {
          return match;
        }
      }
    }
    return null;
  }

  /** The words, with each start of an option that the key {@code shortened} lists written out. */
  private static List<String> inFull(List<String> words, Row row) {
    Set<String> names = row.get("shortened");
    if (names.isEmpty()) {
      return words;
    }
    return words.stream()
        .map(
            word ->
                word.length() < 5 || names.contains(word)
                    ? word
                    : names.stream().filter(name -> name.startsWith(word)).findFirst().orElse(word))
        .toList();
  }

  static List<Row> rows(String resource, String keys) {
    Set<String> known = Arguments.names(keys);
    String text = read(resource).replaceAll("(?m)^#.*\\R", "").replaceAll(",\\R", ", ").strip();
    List<Row> rows = new ArrayList<>();
    for (String entry : text.split("\\R+(?=\\S)", -1)) {
      List<String> lines = entry.lines().toList();
      Map<String, Set<String>> fields = new HashMap<>();
      for (String line : Arguments.from(lines, 1)) {
        List<String> words = List.of(line.strip().split(" ", -1));
        if (!known.contains(words.get(0))) {
          throw new IllegalStateException(resource + " has an unknown key: " + words.get(0));
        }
        fields
            .computeIfAbsent(words.get(0), key -> new LinkedHashSet<>())
            .addAll(Arguments.from(words, 1));
      }
      rows.add(new Row(List.of(lines.get(0).split(", ", -1)), fields));
    }
    return rows;
  }

  static String read(String resource) {
    try (InputStream table = Table.class.getResourceAsStream(resource)) {
      return new String(
          Objects.requireNonNull(table, resource).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
