package dev.weir.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A tool's result in Claude Code. Each built-in tool has a shape of its own, and if a replacement
 * does not fit that shape, the model gets the original.
 */
final class ClaudeCodeResult {
  /** These give the model back only its own words, the person's, or those of a hooked subagent. */
  private static final Set<String> NOTHING_FROM_OUTSIDE =
      Set.of(
          "Agent",
          "Task",
          "AskUserQuestion",
          "Edit",
          "MultiEdit",
          "NotebookEdit",
          "Write",
          "Skill",
          "EnterPlanMode",
          "ExitPlanMode",
          "TodoWrite",
          "TaskCreate",
          "TaskGet",
          "TaskList",
          "TaskUpdate",
          "CronCreate",
          "CronList",
          "ScheduleWakeup");

  /** Keys whose values the shapes limit to a few words. */
  private static final Set<String> FIXED_WORDS =
      Set.of(
          "type",
          "kind",
          "mode",
          "status",
          "action",
          "method",
          "outcome",
          "role",
          "scope",
          "level",
          "severity",
          "origin",
          "mediaType",
          "task_type",
          "retrieval_status");

  private final Event event;
  private final JsonNode result;

  ClaudeCodeResult(Event event) {
    this.event = event;
    this.result = event.response();
  }

  List<Part> parts(String source) {
    if (NOTHING_FROM_OUTSIDE.contains(event.tool())) {
      return List.of();
    }
    if (isBlocks()) {
      return ResultBlocks.parts(result, source);
    }
    if (isRead()) {
      JsonNode file = result.path("file");
      return switch (result.path("type").asText()) {
        case "text" ->
            file.path("content").isTextual()
                ? List.of(Part.text(source, file.path("content").asText()))
                : List.of(Part.text(source, Json.text(result)));
        case "image" -> List.of();
        case "pdf" -> List.of(Part.file(source, file.path("base64").asText()));
        // Some pages of a PDF, which the model gets as pictures.
        case "parts" -> List.of(LocalFiles.read(Path.of(file.path("filePath").asText()), source));
        default -> List.of(Part.text(source, Json.text(file)));
      };
    }
    List<Part> parts = new ArrayList<>();
    for (String field : textFields()) {
      parts.add(Part.text(source, result.path(field).asText("")));
    }
    return parts.isEmpty() ? List.of(Part.text(source, Json.text(result))) : parts;
  }

  /** The result with these texts for its {@link #parts}. */
  JsonNode with(List<String> texts) {
    if (isBlocks()) {
      return blocks(texts);
    }
    if (isRead()) {
      return readResult(texts.get(0));
    }
    List<String> fields = textFields();
    if (fields.isEmpty()) {
      JsonNode changed = Json.read(texts.get(0).getBytes(UTF_8));
      return changed.isObject() ? reshaped(result, changed) : withOnly(texts.get(0));
    }
    ObjectNode changed = Json.object().setAll((ObjectNode) result);
    for (int i = 0; i < fields.size(); i++) {
      changed.put(fields.get(i), texts.get(i));
    }
    // With these, the model would be pointed to a file that holds the original.
    return changed.remove(List.of("persistedOutputPath", "persistedOutputSize", "rawOutputPath"));
  }

  JsonNode withOnly(String notice) {
    if (isBlocks() || isRead()) {
      return with(List.of(notice));
    }
    if (isShellOutput()) {
      return Json.object().put("stdout", notice).put("stderr", "").put("interrupted", false);
    }
    return textFields().isEmpty() ? filled(result, notice) : with(List.of(notice));
  }

  private boolean isBlocks() {
    return event.tool().startsWith("mcp__") || !result.isObject();
  }

  private boolean isRead() {
    return event.tool().equals("Read") && result.path("file").isObject();
  }

  private boolean isShellOutput() {
    return result.path("stdout").isTextual();
  }

  /** The fields that the model reads as plain text. With none, the result goes as JSON text. */
  private List<String> textFields() {
    if (isShellOutput() && !result.has("structuredContent")) {
      return result.path("isImage").asBoolean() ? List.of("stderr") : List.of("stdout", "stderr");
    }
    if (event.tool().equals("WebFetch") && result.has("result")) {
      return List.of("result");
    }
    if (event.tool().equals("Grep")
        && result.has("content")
        && result.path("filenames").isEmpty()) {
      return List.of("content");
    }
    return List.of();
  }

  private JsonNode blocks(List<String> texts) {
    if (result.isTextual()) {
      return TextNode.valueOf(texts.get(0));
    }
    ArrayNode blocks = Json.array();
    for (String text : texts) {
      blocks.addObject().put("type", "text").put("text", text);
    }
    return blocks;
  }

  private JsonNode readResult(String text) {
    JsonNode file = result.path("file");
    long lines = text.lines().count();
    ObjectNode read = Json.object().put("type", "text");
    read.putObject("file")
        .put("filePath", event.input().path("file_path").asText())
        .put("content", text)
        .put("numLines", lines)
        .put("startLine", file.path("startLine").asLong(1))
        .put("totalLines", file.path("totalLines").asLong(lines));
    return read;
  }

  /** The original's shape, with each text from the same place in {@code changed}. */
  private static JsonNode reshaped(JsonNode original, JsonNode changed) {
    if (original.isObject()) {
      ObjectNode object = Json.object();
      for (Map.Entry<String, JsonNode> field : original.properties()) {
        JsonNode value = field.getValue();
        object.set(
            field.getKey(), isFixed(field) ? value : reshaped(value, changed.path(field.getKey())));
      }
      return object;
    }
    if (original.isArray()) {
      ArrayNode array = Json.array();
      for (int i = 0; i < original.size(); i++) {
        array.add(reshaped(original.get(i), changed.path(i)));
      }
      return array;
    }
    return original.isTextual() ? TextNode.valueOf(changed.asText("")) : original;
  }

  /** The original's shape, with the notice for each text, and at most one element in a list. */
  private static JsonNode filled(JsonNode original, String notice) {
    if (original.isObject()) {
      ObjectNode object = Json.object();
      for (Map.Entry<String, JsonNode> field : original.properties()) {
        JsonNode value = field.getValue();
        object.set(field.getKey(), isFixed(field) ? value : filled(value, notice));
      }
      return object;
    }
    if (original.isArray() && !original.isEmpty()) {
      return Json.array().add(filled(original.get(0), notice));
    }
    return original.isTextual() ? TextNode.valueOf(notice) : original;
  }

  private static boolean isFixed(Map.Entry<String, JsonNode> field) {
    return FIXED_WORDS.contains(field.getKey())
        && field.getValue().asText().matches("[a-z_/-]{1,24}");
  }
}
