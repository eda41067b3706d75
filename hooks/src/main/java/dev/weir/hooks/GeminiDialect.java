package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.hooks.Event.Moment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gemini CLI replaces a result only with the reason for denying it. */
final class GeminiDialect implements Dialect {
  /** Gemini appends the files that a prompt names with {@code @} after this line. */
  private static final String ATTACHED = "--- Content from referenced files ---";

  private static final String OPENING = "<untrusted_context>\n";
  private static final String CLOSING = "\n</untrusted_context>";

  @Override
  public Moment momentOf(Event event) {
    return switch (event.name()) {
      case "BeforeAgent" -> Moment.PROMPT;
      case "BeforeTool" -> Moment.BEFORE_TOOL;
      case "AfterTool" -> Moment.AFTER_TOOL;
      default -> Moment.OTHER;
    };
  }

  @Override
  public List<Part> prompt(Event event) {
    String prompt = event.field("prompt");
    int split = prompt.indexOf(ATTACHED);
    if (split < 0) {
      return Dialect.super.prompt(event);
    }
    return List.of(
        Part.text(Part.SENDER, prompt.substring(0, split)).named("the prompt"),
        Part.text("attachment:prompt", prompt.substring(split + ATTACHED.length()))
            .named("a file that the prompt names"));
  }

  /** Gemini's own {@code mcp_server_tool} does not show where the server's name ends. */
  @Override
  public String toolName(Event event) {
    JsonNode mcp = event.json().path("mcp_context");
    return mcp.has("server_name") && mcp.has("tool_name")
        ? "mcp__" + mcp.path("server_name").asText() + "__" + mcp.path("tool_name").asText()
        : event.tool();
  }

  @Override
  public boolean isShell(Event event) {
    return event.tool().equals("run_shell_command");
  }

  @Override
  public Path workingFolder(Event event) {
    return event.cwd().resolve(isShell(event) ? event.input().path("dir_path").asText("") : "");
  }

  @Override
  public List<Part> output(Event event, String source) {
    String from = event.tool().equals("activate_skill") ? Part.INSTRUCTIONS : source;
    JsonNode result = event.response();
    JsonNode content = result.has("llmContent") ? result.path("llmContent") : result;
    List<Part> parts = new ArrayList<>();
    for (Part part : ResultBlocks.parts(content, from)) {
      parts.add(part.isFile() ? part : Part.text(from, unwrapped(part.content())));
    }
    String error = result.path("error").path("message").asText("");
    if (!content.asText("").contains(error)) {
      parts.add(Part.text(source, error));
    }
    return parts;
  }

  @Override
  public JsonNode deny(Event event, String reason) {
    return Dialect.block(reason).put("decision", "deny");
  }

  @Override
  public Optional<JsonNode> ask(Event event, String reason, Map<String, String> env) {
    return GeminiTerminal.isAttended(env)
        ? Optional.of(Dialect.block(reason).put("decision", "ask").put("systemMessage", reason))
        : Optional.empty();
  }

  @Override
  public JsonNode replace(Event event, List<String> texts) {
    return deny(event, OPENING + String.join("\n", texts) + CLOSING);
  }

  @Override
  public JsonNode withhold(Event event, String notice) {
    return deny(event, notice);
  }

  /** Without Gemini's own tags, a result in JSON is seen as such. */
  private static String unwrapped(String text) {
    int end = text.length() - CLOSING.length();
    return text.startsWith(OPENING) && text.endsWith(CLOSING) && end >= OPENING.length()
        ? text.substring(OPENING.length(), end)
        : text;
  }
}
