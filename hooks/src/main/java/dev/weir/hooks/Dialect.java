package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One agent's events and replies. An agent treats a reply that it does not know as a failed hook,
 * and goes ahead, so each reply here has been tried on the real program.
 */
interface Dialect {
  Event.Moment momentOf(Event event);

  /** What the person wrote, and whatever else comes with it. */
  default List<Part> prompt(Event event) {
    return List.of(Part.text(Part.SENDER, event.field("prompt")).named("the prompt"));
  }

  /** The tool's name as the policy knows it. */
  default String toolName(Event event) {
    return event.tool();
  }

  /** Whether the tool runs the shell text in its input's {@code command}. */
  boolean isShell(Event event);

  /** Where the tool runs. */
  default Path workingFolder(Event event) {
    return event.cwd();
  }

  /** All in a tool's result that the model will read, apart from pictures and sound. */
  List<Part> output(Event event, String source);

  /** Stops the call. The model reads the reason. */
  JsonNode deny(Event event, String reason);

  /** Has the agent ask its user, or empty if it cannot. */
  Optional<JsonNode> ask(Event event, String reason, Map<String, String> env);

  /** Gives the model these texts, one for each part of the {@link #output}. */
  JsonNode replace(Event event, List<String> texts);

  /** Gives the model the notice, and nothing of the result. */
  JsonNode withhold(Event event, String notice);

  /** Keeps the prompt from the model, or ends the turn. The person reads the reason. */
  default JsonNode stop(Event event, String reason) {
    return block(reason);
  }

  static ObjectNode block(String reason) {
    return Json.object().put("decision", "block").put("reason", reason);
  }

  /** Claude Code's form, which Codex shares. */
  static ObjectNode permission(Event event, String decision, String reason) {
    ObjectNode reply = Json.object();
    reply
        .putObject("hookSpecificOutput")
        .put("hookEventName", event.name())
        .put("permissionDecision", decision)
        .put("permissionDecisionReason", reason);
    return reply;
  }
}
