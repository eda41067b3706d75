package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * One item to screen.
 *
 * @param content a text, or a file's bytes in base64
 * @param name what a person would call it
 */
record Part(String source, String content, boolean isFile, String name) {
  static final String SENDER = "sender";
  static final String INSTRUCTIONS = "agent_instructions";

  private static final int MAX_SOURCE_UNITS = 256;

  Part {
    source = source.substring(0, Math.min(source.length(), MAX_SOURCE_UNITS));
  }

  static Part text(String source, String text) {
    return new Part(source, text, false, source);
  }

  static Part file(String source, String base64) {
    return new Part(source, base64, true, source);
  }

  static Part of(JsonNode item, String name) {
    boolean isFile = item.has("content_base64");
    String content = item.path(isFile ? "content_base64" : "content").asText();
    return new Part(item.path("source").asText(), content, isFile, name);
  }

  Part named(String name) {
    return new Part(source, content, isFile, name);
  }

  ObjectNode item() {
    return Json.object().put("source", source).put(isFile ? "content_base64" : "content", content);
  }

  /** Leaves out the content, which may be hostile. */
  @Override
  public String toString() {
    return "Part[" + source + "]";
  }
}
