package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Screens each message of a server's, and decides what goes on in place of a held one. */
final class ServerGuard {
  private static final Map<String, String> LISTS =
      Map.of(
          "tools/list", "tools",
          "prompts/list", "prompts",
          "resources/list", "resources",
          "resources/templates/list", "resourceTemplates");

  private final Inspector inspector;
  private final Descriptions descriptions;
  private final Map<JsonNode, String> toolsByTask = Recent.map(1_024);

  /**
   * @param forServer the error for a request of the server's that is held
   */
  record Outcome(@Nullable ObjectNode forClient, @Nullable ObjectNode forServer) {}

  ServerGuard(Inspector inspector, Descriptions descriptions) {
    this.inspector = inspector;
    this.descriptions = descriptions;
  }

  /**
   * @param asked the request that the message answers, or whose progress it reports
   */
  Outcome screen(ObjectNode original, Asked asked, String session) {
    ObjectNode message = original.deepCopy();
    // What needs no screening with the rest is taken out, and these put it back.
    List<Runnable> restore = new ArrayList<>();
    Hold hold = null;
    if (Rpc.isResponse(message) && !asked.method().isEmpty()) {
      setAside(message, "id", restore);
      if (message.path("result") instanceof ObjectNode result) {
        hold = screenDescriptions(result, asked, session, restore);
      }
    } else if (message.path("params") instanceof ObjectNode params && !asked.method().isEmpty()) {
      setAside(params, "progressToken", restore);
    }
    Excerpt rest = new Excerpt(message, sourceOf(original, asked));
    if (hold == null) {
      hold = inspector.screen(rest, session, describe(original, asked));
    } else {
      rest.strip();
    }
    restore.forEach(Runnable::run);
    if (hold == null) {
      noteTask(message.path("result"), asked);
      return new Outcome(message, null);
    }
    return StandIns.of(original, message, asked, hold.notice());
  }

  private @Nullable Hold screenDescriptions(
      ObjectNode result, Asked asked, String session, List<Runnable> restore) {
    if (asked.isModern() && result.path("resultType").asText().equals("input_required")) {
      // The client must echo it exactly, and shows it to nobody.
      setAside(result, "requestState", restore);
    }
    if (result.path("_meta") instanceof ObjectNode meta) {
      screenServerInfo(meta, Rpc.META + "serverInfo", session, restore);
    }
    if (StandIns.isGreeting(asked)) {
      screenServerInfo(result, "serverInfo", session, restore);
      if (result.path("instructions").isTextual()) {
        ObjectNode entry = Json.object().set("text", result.remove("instructions"));
        Hold hold = descriptions.screen(entry, session, "the server's instructions");
        String text = hold == null ? entry.path("text").asText() : hold.notice();
        restore.add(() -> result.put("instructions", text));
      }
    }
    String key = LISTS.get(asked.method());
    if (key != null && result.path(key) instanceof ArrayNode list) {
      setAside(result, key, restore);
      return descriptions.filter(list, key.equals("tools"), session);
    }
    return null;
  }

  private void screenServerInfo(
      ObjectNode parent, String key, String session, List<Runnable> restore) {
    if (parent.path(key) instanceof ObjectNode info) {
      if (descriptions.screen(info, session, "the server's name") != null) {
        parent.putObject(key).put("name", "withheld").put("version", "0");
      }
      setAside(parent, key, restore);
    }
  }

  private static void setAside(ObjectNode parent, String key, List<Runnable> restore) {
    JsonNode value = parent.remove(key);
    if (value != null) {
      restore.add(() -> parent.set(key, value));
    }
  }

  private String sourceOf(ObjectNode message, Asked asked) {
    String method = Rpc.isResponse(message) ? asked.method() : Rpc.method(message);
    JsonNode task = Rpc.isResponse(message) ? asked.taskId() : message.at("/params/taskId");
    String tool = method.equals(Rpc.CALL) ? asked.tool() : null;
    if (method.startsWith("tasks/") || method.startsWith("notifications/tasks")) {
      tool = toolsByTask.get(task);
    }
    if (tool != null) {
      return Sources.resultOf(tool);
    }
    return switch (message.has("error") ? "" : method) {
      case "resources/read" -> Sources.RESOURCE;
      case "prompts/get", "sampling/createMessage", "elicitation/create" -> Sources.INSTRUCTIONS;
      case Rpc.INITIALIZE, "server/discover" -> Sources.DESCRIPTION;
      default -> Sources.OTHER;
    };
  }

  private void noteTask(JsonNode result, Asked asked) {
    JsonNode task = result.has("task") ? result.at("/task/taskId") : result.path("taskId");
    if (asked.tool() != null && task.isTextual()) {
      toolsByTask.put(task, asked.tool());
    }
  }

  private static String describe(ObjectNode message, Asked asked) {
    return Rpc.isResponse(message) && !asked.method().isEmpty()
        ? "the answer to " + asked.method()
        : "a message from the server";
  }
}
