package dev.weir.gateway;

import static dev.weir.gateway.GatewayTest.CHECK;
import static dev.weir.gateway.GatewayTest.GUARDRAIL;
import static dev.weir.gateway.GatewayTest.REVIEW;
import static dev.weir.gateway.GatewayTest.SCORE;
import static dev.weir.gateway.GatewayTest.SCREEN;
import static dev.weir.gateway.GatewayTest.api;
import static dev.weir.gateway.RunningWeir.AGENT;
import static dev.weir.gateway.RunningWeir.LONG;
import static dev.weir.gateway.RunningWeir.REVIEWER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.gateway.Api.Reply;
import dev.weir.verdicts.Request;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

abstract class BadInputCases {
  @ParameterizedTest
  @ValueSource(strings = {SCREEN, CHECK, REVIEW + 0, SCORE, GUARDRAIL})
  void everyRouteRefusesWhatItCannotRead(String path) {
    assertRefused(api.post(path, "", "{}"), 401, "token");
    assertRefused(api.post(path, "wrong-token", "{}"), 401, "token");
    assertRefused(api.post(path, REVIEWER, "{}"), 403, "agent");
    assertRefused(api.post(path, AGENT, ""), 400, "not a JSON object");
    assertRefused(api.post(path, AGENT, "[]"), 400, "not a JSON object");
    assertRefused(api.post(path, AGENT, "{'a': vault}"), 400, "not valid JSON");
    assertRefused(api.post(path, AGENT, "{} {}"), 400, "not valid JSON");
    assertRefused(api.post(path, AGENT, "{'vault': 1, 'vault': 2}"), 400, "twice");
    assertRefused(api.post(path, AGENT, "[".repeat(5_000)), 400, "nested");
    assertRefused(api.post(path, AGENT, BodyPublishers.ofByteArray(new byte[] {-1})), 400, "UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /v1/screen | {} | 400 | needs items
          /v1/screen | {'id': 7, 'source': 'web', 'content': ''} | 400 | id must be
          /v1/screen | {'source': 'web', 'content': 7} | 400 | content must be
          /v1/screen | {'source': 'web', 'content': '', 'scope': 'careful'} | 403 | scope
          /v1/screen | {'source': 'web', 'content': '', 'subject': 'vault'} | 400 | subject
          /v1/screen | {'id': 'r', 'items': [{'source': 'a', 'content': '', 'title': 'vault'}]} | 400 | title
          /v1/check | {'command': 'ls', 'scpoe': 'team-b'} | 400 | scpoe
          /v1/check | {'command': 'ls', 'host': 'a'} | 400 | only one of
          /v1/check | {'command': 'ls', 'scope': 'careful'} | 403 | scope
          /v1/check | {'host': 'a', 'audience': ['careful']} | 403 | audience
          /v1/review | {'id': 'r', 'decision': 'auto'} | 400 | can be reviewed
          /v1/review | {'id': 'r', 'decision': 'strict'} | 400 | no digest
          /v1/review | {'decision': 'require_approval'} | 400 | not a readable
          /v1/review?wait_seconds=301 | {} | 400 | wait_seconds
          /v1/review?wait_seconds=-1 | {} | 400 | wait_seconds
          /v1/review?wait_seconds=NaN | {} | 400 | wait_seconds
          /v1/score | {'hook': 'user_input'} | 400 | text
          /v1/score | {'text': 'a', 'hook': 'other'} | 400 | hook
          /beta/litellm_basic_guardrail_api | {'texts': ['a']} | 400 | input_type
          /beta/litellm_basic_guardrail_api | {'input_type': 'request', 'texts': 'a'} | 400 | texts
          /beta/litellm_basic_guardrail_api | {'input_type': 'request', 'texts': [{}]} | 400 | texts
          """)
  void aRefusalNamesItsCause(String path, String body, int status, String cause) {
    assertRefused(api.post(path, AGENT, body), status, cause);
  }

  @Test
  void aByteOrderMarkAndAStreamedBodyChangeNothing() {
    byte[] body = "\uFEFF{\"source\": \"web\",\r\n\"content\": \"a\"}\r\n".getBytes(UTF_8);

    Reply reply =
        api.post(SCREEN, AGENT, BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)));

    assertThat(reply.at("/decision")).isEqualTo("auto");
  }

  @ParameterizedTest
  @ValueSource(strings = {SCREEN, CHECK, REVIEW + 0, GUARDRAIL})
  void aBodyPastTheLimitIsRefusedBeforeItIsSent(String path) throws Exception {
    assertThat(statusLine(path, "Content-Length: 20000000\r\n\r\n{")).contains(" 413 ");
  }

  @Test
  void aBodyPastTheLimitGetsAScoreSinceQmPassesContentOnAfterAnError() throws Exception {
    assertThat(statusLine(SCORE, "Content-Length: 20000000\r\n\r\n{")).contains(" 200 ");
  }

  @Test
  void aStreamedBodyIsRefusedAtTheLimitThoughItNeverEnds() throws Exception {
    String start =
        "Transfer-Encoding: chunked\r\n\r\nffffff\r\n" + " ".repeat(Request.MAX_BYTES + 1);

    assertThat(statusLine(SCREEN, start)).contains(" 413 ");
  }

  private static String statusLine(String path, String rest) throws Exception {
    try (Socket socket = new Socket(api.url.getHost(), api.url.getPort())) {
      socket.setSoTimeout((int) LONG.toMillis());
      String head = "POST " + path + " HTTP/1.1\r\nHost: localhost\r\nx-api-key: " + AGENT + "\r\n";
      socket.getOutputStream().write((head + rest).getBytes(UTF_8));
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }
  }

  private static void assertRefused(Reply reply, int status, String cause) {
    assertThat(reply.status()).isEqualTo(status);
    assertThat(reply.at("/error")).contains(cause).doesNotContain("vault");
  }
}
