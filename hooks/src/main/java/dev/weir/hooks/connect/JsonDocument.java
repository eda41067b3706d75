package dev.weir.hooks.connect;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.core.util.Separators.Spacing;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JSON as editors save it, with comments and trailing commas. */
final class JsonDocument implements Document {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  /** The comma after a value, behind any white space and comments. */
  private static final Pattern COMMA = Pattern.compile("(?s)(?:\\s++|//[^\\n]*+|/\\*.*?\\*/)*+,");

  private static final Pattern FIRST_INDENT = Pattern.compile("\\n([ \\t]++)\"");

  private final String text;
  private final JsonNode tree;
  private final Span root;

  /**
   * Where a value lies in the text.
   *
   * @param from where its key starts, or the value itself in a list
   */
  private record Span(String key, int from, int start, int end, List<Span> children) {
    Span at(List<String> path) {
      Span span = this;
      for (String key : path) {
        span = span.children.get(span.indexOf(key));
      }
      return span;
    }

    int indexOf(String name) {
      return children.stream().map(Span::key).toList().indexOf(name);
    }
  }

  JsonDocument(String given) {
    text = given.isBlank() ? "{}\n" : given;
    try (JsonParser parser = MAPPER.createParser(text.toCharArray())) {
      tree = MAPPER.readTree(text);
      if (!tree.isObject()) {
        throw new ConnectException("it is not a JSON object");
      }
      parser.nextToken();
      root = span(parser, "", offset(parser));
    } catch (JsonProcessingException e) {
      // Jackson's own message may quote a secret.
      String line = e.getLocation() == null ? "" : ", at line " + e.getLocation().getLineNr();
      throw new ConnectException("it is not valid JSON, or has a key twice" + line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public JsonNode tree() {
    return tree;
  }

  /** Whether it has no comment and no trailing comma. */
  boolean isPlain() {
    try {
      new ObjectMapper().readTree(text);
      return true;
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  @Override
  public JsonDocument with(List<String> path, JsonNode value) {
    Span parent = root.at(path.subList(0, path.size() - 1));
    String key = path.get(path.size() - 1);
    if (parent.indexOf(key) >= 0) {
      Span old = root.at(path);
      String layout = isOneLine(parent) ? value.toString() : laidOut(value, indentAt(old.from));
      return new JsonDocument(text.substring(0, old.start) + layout + text.substring(old.end));
    }
    String name = text.charAt(parent.start) == '{' ? TextNode.valueOf(key) + ": " : "";
    int close = parent.end - 1;
    int at = text.substring(0, close).stripTrailing().length();
    if (parent.children.isEmpty()) {
      String outer = indentAt(parent.start);
      String member = newline() + outer + step() + name + laidOut(value, outer + step());
      return new JsonDocument(
          text.substring(0, at) + member + newline() + outer + text.substring(close));
    }
    Span last = parent.children.get(parent.children.size() - 1);
    String indent = indentAt(last.from);
    String member =
        isOneLine(parent) ? " " + name + value : newline() + indent + name + laidOut(value, indent);
    StringBuilder edited = new StringBuilder(text);
    return new JsonDocument(
        commaAfter(last) < 0
            ? edited.insert(at, member).insert(last.end, ',').toString()
            : edited.insert(at, member + ",").toString());
  }

  @Override
  public JsonDocument without(List<String> path) {
    Span parent = root.at(path.subList(0, path.size() - 1));
    Span gone = root.at(path);
    int index = parent.children.indexOf(gone);
    StringBuilder edited = new StringBuilder(text);
    int comma = commaAfter(gone);
    if (comma >= 0) {
      edited.deleteCharAt(comma);
    }
    int from = text.substring(0, gone.from).stripTrailing().length();
    // The line break after a comment stays if more follows on the line, or it would join the
    // comment.
    boolean endsLine = edited.substring(gone.end).lines().findFirst().orElse("").isBlank();
    boolean startsLine = text.lastIndexOf('\n', gone.from) >= from;
    edited.delete(startsLine && !endsLine ? gone.from : from, gone.end);
    if (comma < 0 && index > 0) {
      edited.deleteCharAt(commaAfter(parent.children.get(index - 1)));
    }
    int close = parent.end - 1 - (text.length() - edited.length());
    if (edited.substring(parent.start + 1, close).isBlank()) {
      edited.delete(parent.start + 1, close);
    }
    return new JsonDocument(edited.toString());
  }

  private static Span span(JsonParser parser, String key, int from) throws IOException {
    int start = offset(parser);
    List<Span> children = new ArrayList<>();
    if (parser.currentToken().isStructStart()) {
      while (!parser.nextToken().isStructEnd()) {
        int childFrom = offset(parser);
        String childKey = String.valueOf(children.size());
        if (parser.currentToken() == JsonToken.FIELD_NAME) {
          childKey = parser.currentName();
          parser.nextToken();
        }
        children.add(span(parser, childKey, childFrom));
      }
    }
    parser.finishToken();
    int end =
        parser.currentToken() == JsonToken.VALUE_STRING
            ? (int) parser.currentLocation().getCharOffset()
            : offset(parser) + parser.getTextLength();
    return new Span(key, from, start, end, children);
  }

  private static int offset(JsonParser parser) {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  private int commaAfter(Span value) {
    Matcher comma = COMMA.matcher(text).region(value.end, text.length());
    return comma.lookingAt() ? comma.end() - 1 : -1;
  }

  private boolean isOneLine(Span span) {
    return text.lastIndexOf('\n', span.end - 1) < span.start;
  }

  private String indentAt(int offset) {
    String line = text.substring(text.lastIndexOf('\n', offset) + 1, offset);
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  private String step() {
    Matcher indent = FIRST_INDENT.matcher(text);
    return indent.find() ? indent.group(1) : "  ";
  }

  private String newline() {
    return text.contains("\r\n") ? "\r\n" : "\n";
  }

  private String laidOut(JsonNode value, String indent) {
    if (value.isArray() && value.valueStream().allMatch(JsonNode::isValueNode)) {
      return "[" + String.join(", ", value.valueStream().map(JsonNode::toString).toList()) + "]";
    }
    DefaultIndenter lines = new DefaultIndenter(step(), newline() + indent);
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Spacing.AFTER)
            .withObjectEmptySeparator("");
    try {
      return MAPPER
          .writer(
              new DefaultPrettyPrinter(separators)
                  .withObjectIndenter(lines)
                  .withArrayIndenter(lines))
          .writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
