package dev.weir.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a LiteLLM call holds. Its texts have no roles, and their order varies with the API that
 * LiteLLM was called by, so they are matched to the messages by what they say. A text that no
 * message accounts for is outside content.
 *
 * @param texts as received: the only things that a reply can replace
 * @param messages the different ones that need screening
 */
record Conversation(List<String> texts, List<Message> messages) {
  private static final String SENDER = "sender";
  private static final String TOOL = "tool_result:";
  private static final String UNKNOWN = "litellm";

  /** The parts of one message are screened together, since an attack can be split among them. */
  record Message(String source, List<String> parts) {
    boolean isToolResult() {
      return source.startsWith(TOOL);
    }
  }

  /**
   * @throws Refusal 400 if either list has the wrong shape
   */
  static Conversation of(JsonNode body) {
    Reader reader = new Reader();
    listAt(body, "structured_messages").forEach(reader::read);
    List<String> texts = new ArrayList<>();
    for (JsonNode text : listAt(body, "texts")) {
      if (!text.isTextual()) {
        throw new Refusal(400, "texts must be a list of strings");
      }
      texts.add(text.textValue());
      if (!reader.known.contains(text.textValue())) {
        reader.add(UNKNOWN, List.of(text.textValue()));
      }
    }
    return new Conversation(texts, List.copyOf(reader.messages));
  }

  private static JsonNode listAt(JsonNode body, String key) {
    if (body.hasNonNull(key) && !body.path(key).isArray()) {
      throw new Refusal(400, key + " must be a list");
    }
    return body.path(key);
  }

  private static final class Reader {
    private final Set<Message> messages = new LinkedHashSet<>();
    private final Set<String> known = new HashSet<>();
    private final Map<String, String> toolsByCall = new HashMap<>();

    void read(JsonNode message) {
      if (!message.isObject()) {
        throw new Refusal(400, "structured_messages must be a list of objects");
      }
      JsonNode content = message.path("content");
      switch (message.path("role").asText()) {
        case "system", "developer", "assistant" -> {
          known.addAll(partsOf(content));
          for (JsonNode call : message.path("tool_calls")) {
            toolsByCall.put(call.path("id").asText(), call.at("/function/name").asText(""));
          }
        }
        case "user" -> {
          add(SENDER, partsOf(content));
          // Anthropic's API has no tool role: results are blocks of the user's message.
          for (JsonNode block : content) {
            if (block.path("type").asText().equals("tool_result")) {
              add(toolOf(block, "tool_use_id"), resultOf(block.path("content")));
            }
          }
        }
        case "tool", "function" -> add(toolOf(message, "tool_call_id"), resultOf(content));
        default -> add(UNKNOWN, resultOf(content));
      }
    }

    void add(String source, List<String> parts) {
      known.addAll(parts);
      if (!parts.stream().allMatch(String::isEmpty)) {
        messages.add(new Message(source, parts));
      }
    }

    private String toolOf(JsonNode result, String callKey) {
      String name =
          toolsByCall.getOrDefault(result.path(callKey).asText(), result.path("name").asText(""));
      boolean usable = !name.isEmpty() && TOOL.length() + name.length() <= Request.MAX_NAME_UNITS;
      return TOOL + (usable ? name : "unknown");
    }

    /**
     * Some providers take any JSON as a tool's result, so what has no known shape is read whole.
     */
    private static List<String> resultOf(JsonNode content) {
      List<String> parts = new ArrayList<>();
      for (JsonNode part : content.isArray() ? content : List.of(content)) {
        if (part.isTextual()) {
          parts.add(part.textValue());
        } else if (content.isArray() && isText(part)) {
          parts.add(part.path("text").textValue());
        } else if (part.isContainerNode() && !(content.isArray() && isMedia(part))) {
          parts.add(part.toString());
        }
      }
      return parts;
    }

    private static List<String> partsOf(JsonNode content) {
      List<String> parts = new ArrayList<>();
      for (JsonNode part : content.isArray() ? content : List.of(content)) {
        JsonNode text = part.isTextual() ? part : part.path("text");
        if (text.isTextual()) {
          parts.add(text.textValue());
        }
      }
      return parts;
    }

    private static boolean isText(JsonNode part) {
      return part.path("type").asText().endsWith("text") && part.path("text").isTextual();
    }

    private static boolean isMedia(JsonNode part) {
      return Set.of("image_url", "image", "input_image", "input_audio", "file")
          .contains(part.path("type").asText());
    }
  }
}
