package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * What the relay keeps of a client's request until its response has passed.
 *
 * @param tool the name under which Weir knows the tool that is called, if one is
 * @param approval present if a reviewer approved the call
 */
record Asked(
    String method,
    boolean isModern,
    JsonNode progressToken,
    JsonNode taskId,
    boolean wantsTask,
    @Nullable String tool,
    CallGuard.@Nullable Approval approval) {

  /** Stands in where a message answers nothing that is known. */
  static final Asked NOTHING = of(Json.object(), null, null);

  static Asked of(
      ObjectNode request, @Nullable String tool, CallGuard.@Nullable Approval approval) {
    JsonNode params = request.path("params");
    boolean isModern = Rpc.version(request) != null;
    return new Asked(
        Rpc.method(request),
        isModern,
        Rpc.meta(request).path("progressToken"),
        params.path("taskId"),
        !isModern && params.hasNonNull("task"),
        tool,
        approval);
  }

  /** The response that says no: a tool error where the client expects a tool's result. */
  ObjectNode refusal(JsonNode id, String text) {
    return (method.equals(Rpc.CALL) && !wantsTask) || method.equals("tasks/result")
        ? Rpc.result(id, Rpc.toolError(text, isModern))
        : Rpc.error(id, Rpc.INTERNAL_ERROR, text);
  }
}
