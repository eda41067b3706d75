package dev.weir.verdicts;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A tool call's arguments, as canonical JSON, so that clients in any language arrive at the same
 * digest: no white space, keys sorted by UTF-16 unit, plain decimal numbers and the fewest escapes.
 */
@JsonDeserialize(using = ToolArguments.Reader.class)
public final class ToolArguments {
  public static final ToolArguments NONE = new ToolArguments(JsonNodeFactory.instance.objectNode());

  /** Written out, {@code 1e999999999} would fill the heap. A double needs no more places. */
  private static final int MAX_SCALE = 400;

  private final JsonNode tree;
  private final String json;

  private ToolArguments(JsonNode tree) {
    StringBuilder out = new StringBuilder();
    write(tree, out);
    this.tree = tree;
    this.json = out.toString();
  }

  /**
   * Reads a JSON object.
   *
   * @throws IllegalArgumentException if it is none; the message quotes nothing of it
   */
  public static ToolArguments parse(String json) {
    try {
      return of(Envelope.parse(json));
    } catch (InvalidRecordException e) {
      throw new IllegalArgumentException("arguments must be a JSON object: " + e.detail(), e);
    }
  }

  static ToolArguments of(JsonNode tree) {
    if (!tree.isObject()) {
      throw new IllegalArgumentException("arguments must be a JSON object");
    }
    return new ToolArguments(tree);
  }

  /** The canonical form. */
  @JsonValue
  @JsonRawValue
  public String json() {
    return json;
  }

  /** Gives each string and number with its key. The members of a list have the list's key. */
  public void forEachValue(BiConsumer<String, String> visitor) {
    visit("", tree, visitor);
  }

  /** These arguments with every key, string and number put through the function. */
  public ToolArguments map(UnaryOperator<String> change) {
    return new ToolArguments(map(tree, change));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ToolArguments that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return json;
  }

  private static void visit(String key, JsonNode node, BiConsumer<String, String> visitor) {
    if (node.isObject()) {
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        // A key can be data too, as in a map from recipients to amounts.
        visitor.accept("", Text.wellFormed(field.getKey()));
        visit(field.getKey(), field.getValue(), visitor);
      }
    } else if (node.isArray()) {
      node.forEach(member -> visit(key, member, visitor));
    } else if (node.isTextual() || node.isNumber()) {
      visitor.accept(key, textOf(node));
    }
  }

  private static JsonNode map(JsonNode node, UnaryOperator<String> change) {
    if (node.isObject()) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        String key = change.apply(field.getKey());
        // Two keys may have become one, and neither value may hide the other.
        String free = object.has(key) ? key + " (" + object.size() + ")" : key;
        object.set(free, map(field.getValue(), change));
      }
      return object;
    }
    if (node.isArray()) {
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(node.valueStream().map(member -> map(member, change)).toList());
    }
    if (!node.isTextual() && !node.isNumber()) {
      return node;
    }
    String changed = change.apply(textOf(node));
    return changed.equals(textOf(node)) ? node : TextNode.valueOf(changed);
  }

  private static String textOf(JsonNode value) {
    if (value.isTextual()) {
      return Text.wellFormed(value.textValue());
    }
    BigDecimal number = value.decimalValue().stripTrailingZeros();
    if (number.scale() > MAX_SCALE || number.scale() < -MAX_SCALE) {
      throw new IllegalArgumentException("arguments has a number that is too long");
    }
    return number.toPlainString();
  }

  private static void write(JsonNode node, StringBuilder out) {
    if (out.length() > 2 * Action.MAX_BYTES && node.isNumber()) {
      throw new IllegalArgumentException("arguments is above the limit of 1 MiB");
    }
    if (node.isObject()) {
      Map<String, JsonNode> sorted = new TreeMap<>();
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        if (sorted.put(Text.wellFormed(field.getKey()), field.getValue()) != null) {
          throw new IllegalArgumentException("arguments has a duplicate key");
        }
      }
      String comma = "";
      out.append('{');
      for (Map.Entry<String, JsonNode> field : sorted.entrySet()) {
        quote(field.getKey(), out.append(comma));
        write(field.getValue(), out.append(':'));
        comma = ",";
      }
      out.append('}');
    } else if (node.isArray()) {
      out.append('[');
      for (int i = 0; i < node.size(); i++) {
        write(node.get(i), i == 0 ? out : out.append(','));
      }
      out.append(']');
    } else if (node.isTextual()) {
      quote(textOf(node), out);
    } else {
      out.append(node.isNumber() ? textOf(node) : node.asText());
    }
  }

  /** Jackson's own escapes have upper-case digits, and those of most other writers do not. */
  private static void quote(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      int brief = "\"\\\b\t\n\f\r".indexOf(unit);
      if (brief >= 0) {
        out.append('\\').append("\"\\btnfr".charAt(brief));
      } else if (unit < ' ') {
        out.append("\\u").append(HexFormat.of().toHexDigits(unit));
      } else {
        out.append(unit);
      }
    }
    out.append('"');
  }

  /** Keeps every digit, where the usual reader would round to a double. */
  static final class Reader extends JsonDeserializer<ToolArguments> {
    private static final ObjectReader EXACT =
        new ObjectMapper().reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    @Override
    public ToolArguments deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return of(EXACT.readTree(parser));
    }
  }
}
