package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.hooks.Event.Moment;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Claude Code replaces a result only in the tool's own shape, and a failed tool's not at all. */
final class ClaudeCodeDialect implements Dialect {
  @Override
  public Moment momentOf(Event event) {
    return switch (event.name()) {
      case "UserPromptSubmit" -> Moment.PROMPT;
      case "PreToolUse", "PreSkillShellCommand" -> Moment.BEFORE_TOOL;
      case "PostToolUse" -> Moment.AFTER_TOOL;
      case "PostToolUseFailure" -> Moment.AFTER_FAILURE;
      case "PostToolBatch", "PreCompact" -> Moment.BEFORE_MODEL;
      default -> Moment.OTHER;
    };
  }

  @Override
  public List<Part> prompt(Event event) {
    String prompt = event.field("prompt");
    // Not every prompt is the person's: the model schedules some, and others carry outside text.
    String source =
        switch (event.field("source")) {
          case "", "user", "sdk" ->
              prompt.stripLeading().startsWith("<task-notification>")
                  ? "notification"
                  : Part.SENDER;
          case "loop_wakeup", "schedule_wakeup" -> Part.INSTRUCTIONS;
          default -> "notification";
        };
    return List.of(Part.text(source, prompt).named("the prompt"));
  }

  @Override
  public boolean isShell(Event event) {
    return switch (event.tool()) {
      case "Bash", "PowerShell" -> true;
      case "Monitor" -> event.input().has("command");
      default -> false;
    };
  }

  @Override
  public List<Part> output(Event event, String source) {
    return new ClaudeCodeResult(event).parts(source);
  }

  @Override
  public JsonNode deny(Event event, String reason) {
    return Dialect.permission(event, "deny", reason);
  }

  @Override
  public Optional<JsonNode> ask(Event event, String reason, Map<String, String> env) {
    // For a skill's inline command, Claude Code takes an ask as a denial.
    return event.name().equals("PreToolUse")
        ? Optional.of(Dialect.permission(event, "ask", reason))
        : Optional.empty();
  }

  @Override
  public JsonNode replace(Event event, List<String> texts) {
    return updated(new ClaudeCodeResult(event).with(texts));
  }

  @Override
  public JsonNode withhold(Event event, String notice) {
    return updated(new ClaudeCodeResult(event).withOnly(notice));
  }

  @Override
  public JsonNode stop(Event event, String reason) {
    ObjectNode reply = Dialect.block(reason);
    return momentOf(event) == Moment.PROMPT
        ? reply
        : reply.put("continue", false).put("stopReason", reason);
  }

  private static JsonNode updated(JsonNode output) {
    ObjectNode reply = Json.object();
    reply
        .putObject("hookSpecificOutput")
        .put("hookEventName", "PostToolUse")
        .set("updatedToolOutput", output);
    return reply;
  }
}
