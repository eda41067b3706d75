package dev.weir.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.function.Predicate;

/** Reads bodies as strictly as Weir reads records. Its refusals quote nothing of them. */
final class Json {
  /** A tree of empty objects takes many times the heap of its text. */
  private static final int MAX_TOKENS = 250_000;

  private static final int MAX_NOTE_UNITS = 256;

  // Field names are chosen by the sender, so they must not fill a shared symbol table.
  private static final ObjectMapper STRICT =
      JsonMapper.builder(
              JsonFactory.builder()
                  .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxTokenCount(MAX_TOKENS).build())
                  .build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          // A tool call's digest covers every digit of its numbers.
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private Json() {}

  /**
   * @throws Refusal 400, with the cause
   */
  static ObjectNode object(byte[] body) {
    if (parse(body) instanceof ObjectNode object) {
      return object;
    }
    throw new Refusal(400, "the body is not a JSON object");
  }

  /**
   * The list under a key; empty if the key is absent or null.
   *
   * @throws Refusal 400 if it is no list, or a member is not of that kind
   */
  static JsonNode list(JsonNode body, String key, Predicate<JsonNode> isMember, String kind) {
    JsonNode list = body.path(key);
    if (body.hasNonNull(key) && !(list.isArray() && list.valueStream().allMatch(isMember))) {
      throw new Refusal(400, key + " must be a list of " + kind);
    }
    return list;
  }

  /** Keeps a foreign system's own name for a call, if it is short enough to be one. */
  static void note(Map<String, String> metadata, String key, JsonNode value) {
    if ((value.isTextual() || value.isNumber()) && value.asText().length() <= MAX_NOTE_UNITS) {
      metadata.put(key, value.asText());
    }
  }

  private static JsonNode parse(byte[] body) {
    InputStream bytes = new ByteArrayInputStream(Text.withoutBom(body));
    try {
      return STRICT.readTree(new InputStreamReader(bytes, UTF_8.newDecoder()));
    } catch (StreamConstraintsException | NumberFormatException e) {
      throw new Refusal(
          400, "the JSON is nested too deeply, has too many values, or a key or number too long");
    } catch (JacksonException e) {
      JsonLocation location = e.getLocation();
      String where = location == null ? "" : " (near unit " + location.getCharOffset() + ")";
      boolean twice = String.valueOf(e.getOriginalMessage()).startsWith("Duplicate field");
      throw new Refusal(
          400,
          (twice ? "a duplicate key: one is given twice" : "the body is not valid JSON") + where);
    } catch (IOException e) {
      throw new Refusal(400, "the body is not UTF-8");
    }
  }
}
