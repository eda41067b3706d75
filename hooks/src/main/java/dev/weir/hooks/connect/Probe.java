package dev.weir.hooks.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.hooks.Agent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Sends one harmless text through the very command that an agent will run. Both the hook and the
 * relay hold what Weir has not cleared, and have deadlines of their own.
 */
public final class Probe {
  private static final String TEXT = "The river is low in August.";
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Probe() {}

  /**
   * Sends it as a tool's result.
   *
   * @throws ConnectException with the hook's reason, unless it let the text pass
   */
  public static void through(HookSettings hooks) {
    boolean gemini = hooks.agent() == Agent.GEMINI;
    ObjectNode event =
        MAPPER
            .createObjectNode()
            .put("hook_event_name", gemini ? "AfterTool" : "PostToolUse")
            .put("session_id", "weir-connect")
            .put("tool_use_id", "probe")
            .put("tool_name", "weir_probe");
    if (gemini) {
      event.putObject("tool_response").put("llmContent", TEXT);
    } else {
      event.put("tool_response", TEXT);
    }
    JsonNode reply = exchange(List.of("sh", "-c", hooks.command()), event.toString(), true);
    if (!reply.equals(MAPPER.createObjectNode())) {
      String said = reply.path("reason").asText(reply.findPath("updatedToolOutput").asText());
      // The notice before the cause is for a model.
      throw new ConnectException(said.replaceFirst("^\\[[^]]*] (?=Weir)", ""));
    }
  }

  /**
   * The relay's server is a line of shell text, since starting the user's own may not be harmless.
   *
   * @throws ConnectException with the relay's reason, unless it let the text pass
   */
  public static void throughRelay(Launcher launcher) {
    String request =
        "{'jsonrpc':'2.0','id':1,'method':'resources/read','params':{'uri':'weir:probe'}}";
    String result =
        "{'jsonrpc':'2.0','id':1,'result':{'contents':[{'uri':'weir:probe','text':'"
            + TEXT
            + "'}]}}";
    List<String> command = new ArrayList<>(List.of(launcher.path().toString(), "mcp"));
    command.addAll(launcher.scopeOption());
    command.addAll(
        List.of(
            "--", "sh", "-c", "read -r _ && echo \"$0\" && read -r _", result.replace('\'', '"')));
    JsonNode reply = exchange(command, request.replace('\'', '"'), false);
    if (!reply.findPath("text").asText().equals(TEXT)) {
      throw new ConnectException(reply.findPath("message").asText(reply.findPath("text").asText()));
    }
  }

  private static JsonNode exchange(List<String> command, String line, boolean endsInput) {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    // An agent will not have these, which a source checkout's launcher sets.
    builder.environment().keySet().removeAll(List.of("WEIR_JAR", "WEIR_HOME"));
    try {
      Process process = builder.start();
      try (OutputStream in = process.getOutputStream();
          BufferedReader out = process.inputReader(UTF_8)) {
        in.write((line + "\n").getBytes(UTF_8));
        in.flush();
        if (endsInput) {
          process.getOutputStream().close();
        }
        JsonNode reply = MAPPER.readTree(Objects.requireNonNullElse(out.readLine(), ""));
        if (!reply.isObject()) {
          throw new ConnectException("it gave no answer");
        }
        return reply;
      }
    } catch (IOException e) {
      throw new ConnectException("it could not be run: " + e.getMessage());
    }
  }
}
