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
    } else {
      blocks.add(result);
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
    } else if (block.path("inlineData").has("data")) {
      addBytes(block.at("/inlineData/mimeType"), block.at("/inlineData/data"));
      addRest(object, "inlineData");
    } else if (block.path("source").has("data") && block.path("source").has("media_type")) {
      addBytes(block.at("/source/media_type"), block.at("/source/data"));
      addRest(object, "source");
    } else if (block.has("mimeType") && (block.has("data") || block.has("blob"))) {
      String key = block.has("data") ? "data" : "blob";
      addBytes(block.path("mimeType"), block.path(key));
      addRest(object, key);
    } else if (isKind(block, "resource") && block.path("resource").isObject()) {
      add(block.path("resource"));
      addRest(object, "type", "resource");
    } else if (block.path("image_url").asText("").startsWith("data:image/")) {
      addRest(object, "image_url");
    } else {
      addValue(block);
    }
  }

  private void addBytes(JsonNode mediaType, JsonNode data) {
    String type = mediaType.asText();
    boolean media = type.startsWith("image/") || type.startsWith("audio/") || type.startsWith("video/");
    if (!data.isTextual() || !isBase64(data.asText())) {
      // Whatever it is said to be, an agent may show it to the model as text.
      addValue(data);
    } else if (!media || type.contains("xml")) {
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

  private static boolean isBase64(String text) {
    return text.chars().allMatch(c -> (c < 128 && Character.isLetterOrDigit(c)) || "+/=".indexOf(c) >= 0);
  }
}
