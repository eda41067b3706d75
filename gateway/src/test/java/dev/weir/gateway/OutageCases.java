package dev.weir.gateway;

import static dev.weir.gateway.GatewayTest.CHECK;
import static dev.weir.gateway.GatewayTest.CLEAN;
import static dev.weir.gateway.GatewayTest.GUARDRAIL;
import static dev.weir.gateway.GatewayTest.POISON;
import static dev.weir.gateway.GatewayTest.REVIEW;
import static dev.weir.gateway.GatewayTest.SCORE;
import static dev.weir.gateway.GatewayTest.SCREEN;
import static dev.weir.gateway.GatewayTest.api;
import static dev.weir.gateway.GatewayTest.weir;
import static dev.weir.gateway.RunningWeir.AGENT;
import static dev.weir.gateway.RunningWeir.CAREFUL;
import static dev.weir.gateway.RunningWeir.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.gateway.Api.Reply;
import dev.weir.verdicts.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class OutageCases {
  private static final Request PAGE = Request.of("r-1", "web", CLEAN);
  private static final String LIST = "{'command': 'ls'}";
  private static final Map<String, String> CHUNK = Map.of("text", CLEAN, "hook", "user_input");
  private static final String TURN =
      "{'input_type': 'request', 'texts': ['a'],"
          + " 'structured_messages': [{'role': 'tool', 'content': 'a'}]}";

  @Test
  @Order(1)
  void aFullGatewayRefusesAndThenRecovers() throws Exception {
    Api small = weir.gateway(new GatewayLimits(3, 40_000, LONG, LONG, 2));
    JsonNode held = small.post(SCREEN, AGENT, Request.of("full", "web", POISON)).body();

    List<CompletableFuture<Reply>> calls =
        IntStream.range(0, 4).mapToObj(i -> small.postAsync(REVIEW + 120, AGENT, held)).toList();

    await().atMost(LONG).until(() -> calls.stream().anyMatch(CompletableFuture::isDone));
    assertThat(small.post(SCREEN, AGENT, PAGE).at("/decision")).isEqualTo("auto");
    weir.review(held, "denied");
    assertThat(calls)
        .map(call -> call.join().status())
        .containsExactlyInAnyOrder(200, 200, 200, 429);
    for (int i = 0; i < 4; i++) {
      assertThat(small.post(REVIEW + 0, AGENT, held).status()).isEqualTo(200);
      assertThat(small.post(SCREEN, AGENT, "{").status()).isEqualTo(400);
    }
  }

  @Test
  @Order(2)
  void bytesAndMessagesCountTowardsTheLimit() {
    Api small = weir.gateway(new GatewayLimits(3, 10_000, LONG, LONG, 2));

    Reply large = small.post(SCREEN, AGENT, Request.of("r", "web", "a".repeat(10_000)));
    Reply many = small.post(GUARDRAIL, AGENT, "{'input_type':'request','texts':['a','b','c','d']}");

    assertThat(List.of(large.status(), many.status())).containsOnly(429);
    assertHeld(small.post(SCORE, AGENT, Map.of("text", "a".repeat(10_000), "hook", "user_input")));
    assertThat(large.headers().firstValue("Retry-After")).hasValue("1");
    assertThat(weir.newest.refusedCalls()).isEqualTo(3);
    assertThat(small.post(SCREEN, AGENT, PAGE).status()).isEqualTo(200);
  }

  @Test
  @Order(3)
  void noRouteSaysCleanWhenThePipelineIsDown() {
    // Long enough for a busy broker to take the records, or this would be the next case.
    Api hasty = weir.gateway(GatewayLimits.of(Duration.ofSeconds(4), 2));
    Api forQm = weir.gateway(new GatewayLimits(9, 9_000, Duration.ofSeconds(1), LONG, 2));
    weir.stopPipeline();

    CompletableFuture<Reply> screened = hasty.postAsync(SCREEN, AGENT, PAGE);
    CompletableFuture<Reply> careful = hasty.postAsync(SCREEN, CAREFUL, PAGE);
    CompletableFuture<Reply> checked = hasty.postAsync(CHECK, AGENT, LIST);
    CompletableFuture<Reply> scored = hasty.postAsync(SCORE, AGENT, CHUNK);
    CompletableFuture<Reply> guarded = hasty.postAsync(GUARDRAIL, AGENT, TURN);

    assertThat(screened.join().at("/decision")).isEqualTo("unscreened");
    assertThat(screened.join().at("/notice")).startsWith("[NOT security-screened");
    assertThat(careful.join().at("/decision")).isEqualTo("strict");
    assertThat(checked.join().at("/decision")).isEqualTo("deny");
    // Nothing is in the queue, so a wait for a review ends at once.
    assertThat(hasty.post(REVIEW + 300, AGENT, screened.join().body()).status()).isEqualTo(410);
    assertThat(hasty.post(REVIEW + 300, CAREFUL, careful.join().body()).status()).isEqualTo(410);
    assertHeld(scored.join());
    assertHeld(forQm.post(SCORE, AGENT, CHUNK));
    assertThat(GatewayLimits.of(LONG, 2).scoreWithin()).isLessThan(Duration.ofSeconds(10));
    assertThat(guarded.join().at("/action")).isEqualTo("BLOCKED");
  }

  @Test
  @Order(4)
  void aTokenThatFillsTheGatewayLeavesRoomForItsCommandsAndForOtherTokens() {
    Api small = weir.gateway(new GatewayLimits(4, 40_000, LONG, Duration.ofSeconds(4), 2));
    Instant before = Instant.now();

    // The pipeline is still down, so these wait.
    List<CompletableFuture<Reply>> flood =
        IntStream.range(0, 5).mapToObj(i -> small.postAsync(SCREEN, AGENT, PAGE)).toList();
    await().atMost(LONG).until(() -> flood.stream().anyMatch(CompletableFuture::isDone));
    CompletableFuture<Reply> checked = small.postAsync(CHECK, AGENT, LIST);
    Reply other = small.post(SCREEN, CAREFUL, Request.of("other", "web", CLEAN));

    assertThat(List.of(checked.join().status(), other.status())).containsOnly(200);
    assertThat(flood).map(call -> call.join().status()).containsOnlyOnce(429);
    assertThat(Instant.parse(weir.published("other").path("expires_at").asText()))
        .isBetween(before.plusSeconds(4), Instant.now().plusSeconds(1));
  }

  @Test
  @Order(5)
  void aQueueThatStandsStillRefusesNewContentButNoCommand() {
    Api stalled = weir.gateway(GatewayLimits.of(Duration.ofSeconds(6), 2));
    List<CompletableFuture<Reply>> calls = new ArrayList<>();

    await()
        .atMost(LONG)
        .pollInterval(Duration.ofMillis(50))
        .until(
            () -> {
              calls.add(stalled.postAsync(SCREEN, AGENT, PAGE));
              return calls.stream().anyMatch(call -> call.isDone() && call.join().status() == 429);
            });

    assertThat(stalled.post(CHECK, AGENT, LIST).status()).isEqualTo(200);
    assertThat(calls)
        .map(CompletableFuture::join)
        .filteredOn(reply -> reply.status() == 429)
        .hasSize((int) weir.newest.refusedCalls())
        .allMatch(reply -> reply.at("/error").contains("screened in time"))
        .allMatch(reply -> reply.headers().firstValue("Retry-After").isPresent());
  }

  @Test
  @Order(6)
  void whenKafkaIsDownQmGetsAHoldAndEveryOtherRoute503() {
    String held =
        "{'id': 'r', 'scope': 'team-a', 'decision': 'require_approval', 'sha256': 'a', 'ticket': 'b'}";
    weir.stopBroker();

    List<CompletableFuture<Reply>> replies =
        List.of(
            api.postAsync(SCREEN, AGENT, PAGE),
            api.postAsync(CHECK, AGENT, LIST),
            api.postAsync(REVIEW + 0, AGENT, held),
            api.postAsync(GUARDRAIL, AGENT, TURN));

    assertHeld(api.post(SCORE, AGENT, CHUNK));
    assertThat(replies).map(reply -> reply.join().status()).containsOnly(503);
  }

  private static void assertHeld(Reply score) {
    assertThat(score.at("/score")).isEqualTo("1.0");
    assertThat(score.at("/primary_outcome")).isEqualTo("screen_unavailable");
  }
}
