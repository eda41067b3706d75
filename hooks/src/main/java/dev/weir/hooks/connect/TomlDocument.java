package dev.weir.hooks.connect;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * TOML, as in Codex's {@code config.toml}. It edits a key that has a statement of its own under its
 * table's header, as {@code codex mcp add} writes them, and refuses other layouts.
 */
final class TomlDocument implements Document {
  private static final TomlMapper MAPPER = new TomlMapper();

  private final String text;
  private final ObjectNode tree;

  /**
   * A header, or a key with its value, as whole lines.
   *
   * @param path the table's keys, and then the statement's own unless it is the header
   */
  private record Statement(List<String> path, boolean isHeader, int start, int end) {}

  TomlDocument(String text) {
    ObjectNode parsed = parse(text);
    if (parsed == null) {
      throw new ConnectException("it is not valid TOML");
    }
    this.text = text;
    this.tree = parsed;
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public JsonNode tree() {
    return tree;
  }

  @Override
  public Document with(List<String> path, JsonNode value) {
    return edited(path, value);
  }

  @Override
  public Document without(List<String> path) {
    return edited(path, null);
  }

  /** The offset after the line of this table's header, or -1 if it has none. */
  int endOfHeader(List<String> table) {
    return statements().stream()
        .filter(statement -> statement.isHeader() && statement.path().equals(table))
        .mapToInt(Statement::end)
        .findFirst()
        .orElse(-1);
  }

  boolean hasStatement(List<String> path) {
    return statements().stream().anyMatch(statement -> statement.path().equals(path));
  }

  boolean hasKeysUnder(List<String> header) {
    return statements().stream()
        .filter(statement -> !statement.isHeader())
        .map(Statement::path)
        .anyMatch(path -> path.subList(0, path.size() - 1).equals(header));
  }

  private Document edited(List<String> path, @Nullable JsonNode value) {
    List<String> table = path.subList(0, path.size() - 1);
    String key = path.get(path.size() - 1);
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    String line = value == null ? "" : key + " = " + inline(value) + newline;
    String edited = text;
    for (Statement statement : statements()) {
      String before = text.substring(0, statement.end());
      if (statement.isHeader() && statement.path().equals(table)) {
        edited =
            before
                + (before.endsWith("\n") ? "" : newline)
                + line
                + text.substring(statement.end());
      } else if (!statement.isHeader() && statement.path().equals(path)) {
        String old = before.substring(statement.start());
        String indent = old.substring(0, old.length() - old.stripLeading().length());
        String kept = value == null ? "" : indent + key + " = " + inline(value) + tail(old);
        edited = text.substring(0, statement.start()) + kept + text.substring(statement.end());
        break;
      }
    }
    ObjectNode expected = tree.deepCopy();
    ObjectNode parent = expected;
    for (String name : table) {
      parent = parent.withObjectProperty(name);
    }
    if (value == null) {
      parent.remove(key);
    } else {
      parent.set(key, value);
    }
    if (!expected.equals(parse(edited))) {
      throw new ConnectException(
          "put " + key + " on a line of its own under [" + String.join(".", table) + "]");
    }
    return new TomlDocument(edited);
  }

  /** The parser says where each ends: at the first line with which it can be read. */
  private List<Statement> statements() {
    List<Statement> statements = new ArrayList<>();
    List<String> table = List.of();
    int start = 0;
    for (int end = 0; end < text.length(); ) {
      int lineBreak = text.indexOf('\n', end);
      end = lineBreak < 0 ? text.length() : lineBreak + 1;
      String lines = text.substring(start, end);
      JsonNode parsed = parse(lines);
      if (parsed == null) {
        continue;
      }
      if (lines.stripLeading().startsWith("[")) {
        table = keysOf(parsed);
        statements.add(new Statement(table, true, start, end));
      } else if (!parsed.isEmpty()) {
        List<String> path = new ArrayList<>(table);
        path.add(parsed.fieldNames().next());
        statements.add(new Statement(path, false, start, end));
      }
      start = end;
    }
    return statements;
  }

  /** What follows a statement's value: its comment, and the line's end. */
  private static String tail(String statement) {
    int end = statement.stripTrailing().length();
    for (int at = statement.indexOf('#'); at >= 0; at = statement.indexOf('#', at + 1)) {
      if (parse(statement.substring(0, at)) != null) {
        end = statement.substring(0, at).stripTrailing().length();
        break;
      }
    }
    return statement.substring(end);
  }

  private static List<String> keysOf(JsonNode header) {
    List<String> keys = new ArrayList<>();
    for (JsonNode at = header; at.isObject() && !at.isEmpty(); at = at.iterator().next()) {
      keys.add(at.fieldNames().next());
    }
    return keys;
  }

  /** TOML reads a string as JSON writes it. */
  private static String inline(JsonNode value) {
    if (value.isArray()) {
      return value
          .valueStream()
          .map(TomlDocument::inline)
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (value.isObject()) {
      return value
          .propertyStream()
          .map(field -> TextNode.valueOf(field.getKey()) + " = " + inline(field.getValue()))
          .collect(Collectors.joining(", ", "{ ", " }"));
    }
    return value.toString();
  }

  private static @Nullable ObjectNode parse(String toml) {
    try {
      return MAPPER.readValue(toml, ObjectNode.class);
    } catch (JsonProcessingException e) {
      return null;
    }
  }
}
