package dev.weir.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An agent goes ahead when its hook fails, so every fault must come out as a hold. */
class HookFaultTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "CLAUDE_CODE, UserPromptSubmit, /reason",
    "CLAUDE_CODE, PreToolUse, /hookSpecificOutput/permissionDecisionReason",
    "CLAUDE_CODE, PostToolUse, /hookSpecificOutput/updatedToolOutput/stdout",
    "CODEX, UserPromptSubmit, /reason",
    "CODEX, PreToolUse, /hookSpecificOutput/permissionDecisionReason",
    "CODEX, PostToolUse, /reason",
    "GEMINI, BeforeAgent, /reason",
    "GEMINI, BeforeTool, /reason",
    "GEMINI, AfterTool, /reason"
  })
  void withWeirAwayItHoldsAndSaysHowToStartOrDisconnect(Agent agent, String name, String reason) {
    JsonNode reply = answer(agent, null, event(name));

    assertThat(reply.at(reason).asText())
        .contains("`weir dev`", "weir connect " + agent + " --undo");
    assertThat(Json.text(reply)).doesNotContain("outside text", "allow", "\"ask\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | {"id": "another", "decision": "allow"} | not Weir's answer
          200 | <html>                                 | not Weir's answer
          302 | {}                                     | HTTP 302
          401 | {"error": "no valid token"}            | HTTP 401
          429 | {"error": "overloaded"}                | overloaded
          503 | {"error": "Kafka is silent"}           | Kafka is silent
          """)
  void anythingButWeirsOwnAnswerHolds(int status, String body, String cause) throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().add("Retry-After", "3600");
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    try {
      JsonNode reply = answer(Agent.GEMINI, server.getAddress().getPort(), event("BeforeTool"));
      assertThat(reply.path("decision").asText()).isEqualTo("deny");
      assertThat(reply.path("reason").asText()).contains(cause);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aSilentGatewayOrAnEndlessInputIsHeldAtTheDeadline() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 5, LOOPBACK);
        PipedOutputStream never = new PipedOutputStream()) {
      Hook hook = new Hook(Agent.CODEX, null, Duration.ofMillis(200), env(silent.getLocalPort()));
      assertThat(hook.answer(event("PostToolUse"))).contains("\"decision\":\"block\"");
      assertThat(hook.answer(new PipedInputStream(never))).contains("\"decision\":\"block\"");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "not json", "[]", "{}", "{\"hook_event_name\": \"PreToolUse\""})
  void anEventThatCannotBeReadEndsTheTurn(String input) {
    JsonNode reply =
        answer(Agent.CLAUDE_CODE, null, new ByteArrayInputStream(input.getBytes(UTF_8)));
    assertThat(reply.path("decision").asText()).isEqualTo("block");
    assertThat(reply.path("continue").asBoolean(true)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"CLAUDE_CODE, BeforeTool", "CODEX, AfterTool", "GEMINI, PreToolUse"})
  void anotherAgentsEventIsHeldAndOneThatWeirDoesNotJudgeIsNot(Agent agent, String name) {
    assertThat(answer(agent, null, event(name)).path("reason").asText()).contains("another agent");
    assertThat(answer(agent, null, event("SessionStart"))).isEmpty();
  }

  @Test
  void aFailedToolsOutputEndsTheTurnWhileWeirIsAway() {
    assertThat(answer(Agent.CLAUDE_CODE, null, event("PostToolBatch"))).isEmpty();
    answer(Agent.CLAUDE_CODE, null, event("PostToolUseFailure"));
    JsonNode reply = answer(Agent.CLAUDE_CODE, null, event("PostToolBatch"));
    assertThat(reply.path("continue").asBoolean(true)).isFalse();
  }

  private JsonNode answer(Agent agent, Integer port, InputStream event) {
    String reply = new Hook(agent, null, Duration.ofSeconds(60), env(port)).answer(event);
    return Json.read(reply.getBytes(UTF_8));
  }

  private Map<String, String> env(Integer port) {
    Map<String, String> env = new HashMap<>(Map.of("HOME", home.toString()));
    if (port != null) {
      env.putAll(Map.of("WEIR_URL", "http://127.0.0.1:" + port, "WEIR_TOKEN", "t"));
    }
    return env;
  }

  private InputStream event(String name) {
    String json =
        """
        {"hook_event_name": "%s", "session_id": "../s", "cwd": "%s", "prompt": "Hello",
         "tool_name": "Bash", "tool_input": {"command": "ls"}, "error": "outside text",
         "tool_response": {"stdout": "outside text", "llmContent": "outside text"}}
        """;
    return new ByteArrayInputStream(json.formatted(name, home).getBytes(UTF_8));
  }
}
