package dev.weir.app.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Records as another program sees them: plain JSON, with none of Weir's types. */
final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  private Json() {}

  static JsonNode read(byte[] json) {
    try {
      return MAPPER.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** From names and values in turn. */
  static ObjectNode object(Object... fields) {
    ObjectNode object = MAPPER.createObjectNode();
    for (int i = 0; i < fields.length; i += 2) {
      object.set((String) fields[i], MAPPER.valueToTree(fields[i + 1]));
    }
    return object;
  }

  static ObjectNode request(String id, String content) {
    return object("id", id, "source", "web", "content", content);
  }

  static byte[] bytes(JsonNode node) {
    return node.toString().getBytes(UTF_8);
  }

  static List<String> violations(String schema, JsonNode record) {
    SchemaLocation location =
        SchemaLocation.of("classpath:dev/weir/verdicts/schemas/" + schema + ".json");
    return SCHEMAS.getSchema(location).validate(record).stream().map(Object::toString).toList();
  }
}
