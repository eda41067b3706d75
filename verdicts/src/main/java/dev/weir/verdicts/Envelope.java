package dev.weir.verdicts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses what requests and actions share: untrusted bytes that should be one JSON object with an
 * id.
 */
final class Envelope {
  // Field names are chosen by the sender, so they must not fill a shared symbol table.
  private static final JsonFactory LENIENT =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  // Readers disagree on which of two equal keys counts, so one could smuggle content past us.
  private static final ObjectMapper STRICT =
      JsonMapper.builder(LENIENT.copy())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          // A tool call's digest covers every digit of its numbers.
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private static final Pattern QUOTABLE = Pattern.compile("[\\p{L}\\p{N}\\p{Punct} ]{0,64}");

  private final JsonNode body;
  private final String id;

  private Envelope(JsonNode body, String id) {
    this.body = body;
    this.id = id;
  }

  static Envelope open(byte @Nullable [] record, List<String> fields, int maxBytes)
      throws InvalidRecordException {
    if (record == null || record.length == 0) {
      throw new InvalidRecordException("the record is empty", null);
    }
    if (record.length > maxBytes) {
      String head = new String(record, 0, maxBytes, UTF_8);
      throw new InvalidRecordException(Wire.aboveLimit(maxBytes), findId(head));
    }
    JsonNode body = parse(decode(record));
    if (!body.isObject()) {
      throw new InvalidRecordException("the record is not a JSON object", null);
    }
    String id = body.path("id").textValue();
    if (id == null || !isName(id)) {
      throw new InvalidRecordException("id must be a string of 1 to 256 units", null);
    }
    Envelope envelope = new Envelope(body, Text.wellFormed(id));
    envelope.refuseUnknown(body, fields, "");
    return envelope;
  }

  /** An unknown field may hold content that nobody would screen, or be a misspelt scope. */
  void refuseUnknown(JsonNode object, List<String> known, String path)
      throws InvalidRecordException {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      String key = field.getKey();
      if (!known.contains(key)) {
        // The name is quoted whole or not at all, since masking would not know part of a secret.
        String name =
            QUOTABLE.matcher(key).matches()
                ? '"' + path + key + '"'
                : "with a name that is too long or odd to show";
        throw invalid("unknown field " + name + "; the fields are " + String.join(", ", known));
      }
    }
  }

  String id() {
    return id;
  }

  JsonNode field(String key) {
    return body.path(key);
  }

  boolean has(String key) {
    return body.hasNonNull(key);
  }

  /** An id-like string: a scope, a tag or a session. */
  String name(JsonNode node, String path) throws InvalidRecordException {
    if (!node.isTextual() || !isName(node.textValue())) {
      throw invalid(path + " must be a string of 1 to 256 units");
    }
    return Text.wellFormed(node.textValue());
  }

  @Nullable String optionalName(String key) throws InvalidRecordException {
    return has(key) ? name(field(key), key) : null;
  }

  @Nullable List<String> optionalNames(String key) throws InvalidRecordException {
    if (!has(key)) {
      return null;
    }
    if (!field(key).isArray() || field(key).size() > Request.MAX_ITEMS) {
      throw invalid(key + " must be a list of at most 256 strings");
    }
    List<String> names = new ArrayList<>();
    for (JsonNode node : field(key)) {
      names.add(name(node, key + "[" + names.size() + "]"));
    }
    return names;
  }

  String string(JsonNode node, String path) throws InvalidRecordException {
    if (!node.isTextual()) {
      throw invalid(path + " must be a string");
    }
    return node.textValue();
  }

  InvalidRecordException invalid(String cause) {
    return new InvalidRecordException(cause, id);
  }

  private static boolean isName(String text) {
    return !text.isEmpty() && text.length() <= Request.MAX_NAME_UNITS;
  }

  private static String decode(byte[] record) throws InvalidRecordException {
    try {
      return Text.withoutBom(UTF_8.newDecoder().decode(ByteBuffer.wrap(record)).toString());
    } catch (CharacterCodingException e) {
      throw new InvalidRecordException("the record is not UTF-8", null);
    }
  }

  static JsonNode parse(String text) throws InvalidRecordException {
    try {
      return STRICT.readTree(text);
    } catch (StreamConstraintsException | NumberFormatException e) {
      throw new InvalidRecordException(
          "the JSON is nested too deeply, or has a key or number that is too long", findId(text));
    } catch (JacksonException e) {
      JsonLocation location = e.getLocation();
      String where = location == null ? "" : " (near unit " + location.getCharOffset() + ")";
      if (String.valueOf(e.getOriginalMessage()).startsWith("Duplicate field")) {
        throw new InvalidRecordException(
            "a duplicate key: one is given twice" + where, findId(text));
      }
      throw new InvalidRecordException("the record is not valid JSON" + where, null);
    }
  }

  /** Looks for the id in a record that is refused, reading as far as the JSON is valid. */
  private static @Nullable String findId(String text) {
    String id = null;
    int seen = 0;
    try (JsonParser parser = LENIENT.createParser(text)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        JsonToken value = parser.nextToken();
        if (key.equals("id")) {
          seen++;
          id = value == JsonToken.VALUE_STRING ? parser.getText() : null;
        }
        parser.skipChildren();
      }
    } catch (IOException e) {
      // The JSON is broken here, so the search ends.
    }
    return seen == 1 && id != null && isName(id) ? Text.wellFormed(id) : null;
  }
}
