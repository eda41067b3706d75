package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** What goes on in place of a held message, so that both sides can carry on. */
final class StandIns {
  private StandIns() {}

  static boolean isGreeting(Asked asked) {
    return asked.method().equals(Rpc.INITIALIZE) || asked.method().equals("server/discover");
  }

  /**
   * @param bare the message with all of the server's own wording taken out
   */
  static ServerGuard.Outcome of(ObjectNode original, ObjectNode bare, Asked asked, String notice) {
    if (Rpc.isRequest(original)) {
      return new ServerGuard.Outcome(null, Rpc.error(Rpc.id(original), Rpc.INTERNAL_ERROR, notice));
    }
    return new ServerGuard.Outcome(
        Rpc.isResponse(original)
            ? response(original, bare, asked, notice)
            : notification(original, bare, notice),
        null);
  }

  private static ObjectNode response(
      ObjectNode original, ObjectNode bare, Asked asked, String notice) {
    JsonNode id = Rpc.id(bare);
    // A client chooses the protocol's version by an error's code and data.
    if (bare.path("error") instanceof ObjectNode error && error.path("code").isInt()) {
      error.put("message", notice);
      return Rpc.error(id, 0, notice).set("error", error);
    }
    if (bare.path("result") instanceof ObjectNode result) {
      if (isGreeting(asked)) {
        return Rpc.result(id, result);
      }
      if (asked.method().equals("tasks/get")) {
        result.set("taskId", asked.taskId());
        return Rpc.result(id, task(original.path("result"), result, notice));
      }
    }
    return asked.refusal(id, notice);
  }

  private static @Nullable ObjectNode notification(
      ObjectNode original, ObjectNode bare, String notice) {
    if (!(bare.path("params") instanceof ObjectNode params)) {
      return null;
    }
    return switch (Rpc.method(bare)) {
      case Rpc.LOG -> Rpc.notification(Rpc.LOG, params.put("data", notice));
      case Rpc.PROGRESS -> params.has("progressToken") ? bare : null;
      case Rpc.CANCELLED -> params.has("requestId") ? bare : null;
      case "notifications/tasks", "notifications/tasks/status" ->
          params.has("taskId")
              ? Rpc.notification(Rpc.method(bare), task(original.path("params"), params, notice))
              : null;
      case "notifications/tools/list_changed",
          "notifications/prompts/list_changed",
          "notifications/resources/list_changed" ->
          bare;
      default -> null;
    };
  }

  private static ObjectNode task(JsonNode original, ObjectNode bare, String notice) {
    bare.put("statusMessage", notice);
    if (original.has("result")) {
      bare.set("result", Rpc.toolError(notice, true));
    } else if (original.has("error") || original.has("inputRequests")) {
      bare.put("status", "failed");
      bare.putObject("error").put("code", Rpc.INTERNAL_ERROR).put("message", notice);
    }
    return bare;
  }
}
