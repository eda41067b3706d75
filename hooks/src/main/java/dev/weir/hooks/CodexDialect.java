package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.hooks.Event.Moment;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Codex cannot ask, and replaces a result only with the reason for blocking it. */
final class CodexDialect implements Dialect {
  @Override
  public Moment momentOf(Event event) {
    return switch (event.name()) {
      case "UserPromptSubmit" -> Moment.PROMPT;
      case "PreToolUse" -> Moment.BEFORE_TOOL;
      case "PostToolUse" -> Moment.AFTER_TOOL;
      default -> Moment.OTHER;
    };
  }

  @Override
  public boolean isShell(Event event) {
    return event.tool().equals("Bash");
  }

  @Override
  public List<Part> output(Event event, String source) {
    return ResultBlocks.parts(event.response(), source);
  }

  @Override
  public JsonNode deny(Event event, String reason) {
    return Dialect.permission(event, "deny", reason);
  }

  @Override
  public Optional<JsonNode> ask(Event event, String reason, Map<String, String> env) {
    return Optional.empty();
  }

  @Override
  public JsonNode replace(Event event, List<String> texts) {
    return Dialect.block(String.join("\n", texts));
  }

  @Override
  public JsonNode withhold(Event event, String notice) {
    return Dialect.block(notice);
  }
}
