package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a result that is a text, or blocks of content as MCP and the models' APIs have them. What
 * it does not know goes as JSON text, so a new kind of block is screened too.
 */
final class ResultBlocks {
  /** Keys under which a block has another. */
  private static final String[] WRAPPERS = {"inlineData", "source", "resource"};

  private final List<Part> parts = new ArrayList<>();
  private final String source;

  private ResultBlocks(String source) {
    this.source = source;
  }

  static List<Part> parts(JsonNode result, String source) {
    ResultBlocks blocks = new ResultBlocks(source);
    if (result instanceof ObjectNode object && isBlocks(result.path("content"))) {
      blocks.addAll(result.path("content"));
      blocks.addValue(result.path("structuredContent"));
      blocks.addRest(object, "content", "structuredContent", "isError");
    } else if (isBlocks(result)) {
      blocks.addAll(result);
    } else if (result.has("text") || result.has("inlineData")) {
      blocks.add(result);
    } else {
      blocks.addValue(result);
    }
    return blocks.parts;
  }

  private static boolean isBlocks(JsonNode list) {
    for (JsonNode block : list) {
      if (!block.has("type") && !block.has("text") && !block.has("inlineData")) {
        return false;
      }
    }
    return list.isArray();
  }

  private void addAll(JsonNode blocks) {
    for (JsonNode block : blocks) {
      add(block);
    }
  }

  private void add(JsonNode block) {
    if (!(block instanceof ObjectNode object)) {
      addValue(block);
    } else if (block.path("text").isTextual()) {
      addValue(block.path("text"));
      addRest(object, "text", isKind(block, "text") || isKind(block, "input_text") ? "type" : "");
    } else if (block.has("inlineData") || block.has("source") || block.has("resource")) {
      for (String wrapper : WRAPPERS) {
        add(block.path(wrapper));
      }
      addRest(object, WRAPPERS);
    } else if (block.has("mimeType") || block.has("media_type")) {
      String key = block.has("data") ? "data" : "blob";
      addBytes(block.path(block.has("mimeType") ? "mimeType" : "media_type"), block.path(key));
      addRest(object, key);
    } else if (block.path("image_url").asText("").matches("data:image/\\w+;base64,[\\w+/=]*+")) {
      addRest(object, "image_url");
    } else {
      addValue(block);
    }
  }

  private void addBytes(JsonNode mediaType, JsonNode data) {
    if (!data.isTextual() || !data.asText().matches("[A-Za-z0-9+/=]*+")) {
      // Whatever it is said to be, an agent may show it to the model as text.
      addValue(data);
    } else if (!mediaType.asText().matches("(image|audio|video)/\\w+")) {
      parts.add(Part.file(source, data.asText()));
    }
  }

  private void addRest(ObjectNode block, String... read) {
    ObjectNode rest = Json.object().setAll(block);
    if (!rest.remove(List.of(read)).isEmpty()) {
      addValue(rest);
    }
  }

  private void addValue(JsonNode value) {
    if (!value.isMissingNode() && !value.isNull()) {
      parts.add(Part.text(source, value.isTextual() ? value.asText() : Json.text(value)));
    }
  }

  private static boolean isKind(JsonNode block, String kind) {
    return block.path("type").asText().equals(kind);
  }
}
