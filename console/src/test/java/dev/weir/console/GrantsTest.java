package dev.weir.console;

import static dev.weir.console.Weir.CONSOLE;
import static dev.weir.console.Weir.KAFKA;
import static dev.weir.console.Weir.TOPICS;
import static dev.weir.console.Weir.eventually;
import static dev.weir.console.Weir.judge;
import static dev.weir.verdicts.ActionDecision.Outcome.ALLOW;
import static dev.weir.verdicts.ActionDecision.Outcome.REQUIRE_APPROVAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.console.Served.Person;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Wire;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrantsTest {
  private static final String COMMAND = "rm -rf build";

  private final Person reviewer = CONSOLE.as("reviewer");

  @Test
  void onceCoversOneAskingAndTheSameActionWaitsAgain() {
    ActionDecision first = judge("g-once", "g-once", COMMAND, "s-1");
    assertThat(reviewer.review("g-once", "approved").ok().get("grant").asText()).isEqualTo("once");

    ActionDecision again = judge("g-once", "g-once", COMMAND, "s-1");

    assertThat(again.decision()).isEqualTo(REQUIRE_APPROVAL);
    assertThat(KAFKA.read(TOPICS.reviews(), "g-once", Review.class))
        .singleElement()
        .matches(review -> review.covers(first) && !review.covers(again));
    assertThat(reviewer.queue("g-once")).containsExactly("g-once");
    assertThat(reviewer.get("grants?scope=g-once").ok().get("grants")).isEmpty();
  }

  @Test
  void aGrantIsInKafkaBeforeItsReview() {
    String key = Grant.keyOf("g-order", judge("g-order", "g-order", COMMAND, null).sha256(), null);

    reviewer.grant("g-order", "always").ok();

    assertThat(writtenAt(TOPICS.grants(), key))
        .isLessThanOrEqualTo(writtenAt(TOPICS.reviews(), "g-order"));
  }

  @Test
  void aToolCallIsGrantedInItsFolderUntilItsExpiryAndHistoryTellsTheWholeStory() {
    String arguments = "{\"path\": \"ledger.txt\"}";
    Action call = Action.ofTool("g-tool", "g-tool", Weir.ASKED_TOOL, arguments).withCwd("/a");
    Weir.PIPELINE.judge(call);
    Map<String, Object> terms =
        Map.of(
            "id",
            "g-tool",
            "outcome",
            "approved",
            "grant",
            "always",
            "in_folder",
            true,
            "expires_in_seconds",
            3_600);

    reviewer.post("reviews", terms).ok();

    Action again = Action.ofTool("g-again", "g-tool", Weir.ASKED_TOOL, arguments).withCwd("/a");
    eventually(() -> assertThat(Weir.PIPELINE.judge(again).decision()).isEqualTo(ALLOW));
    assertThat(Weir.PIPELINE.judge(call.withCwd("/b")).decision()).isEqualTo(REQUIRE_APPROVAL);
    JsonNode grant = reviewer.get("grants?scope=g-tool").ok().at("/grants/0");
    assertThat(grant.get("command").asText()).isEqualTo(call.subject());
    assertThat(Instant.parse(grant.get("expires_at").asText()))
        .isEqualTo(Instant.parse(grant.get("at").asText()).plusSeconds(3_600));

    reviewer.call("DELETE", "grants/" + grant.get("key").asText(), "").ok();

    eventually(
        () -> {
          JsonNode story = reviewer.get("history?id=g-again").ok();
          assertThat(story.findValuesAsText("type")).containsOnlyOnce("grant", "revocation");
          assertThat(story.findValuesAsText("approved")).containsExactly("g-tool");
          assertThat(story.toString()).doesNotContain("ledger.txt");
        });
    assertThat(reviewer.get("recent?scope=g-tool").ok().findValuesAsText("revoked_by"))
        .containsExactly("reviewer");
    assertThat(CONSOLE.as("reviewer_a").get("history?id=g-again").ok().get("events")).isEmpty();
    assertThat(CONSOLE.as("reviewer_a").get("grants/ended").ok().get("revocations")).isEmpty();
  }

  @Test
  void aSessionGrantHoldsForThatSessionOnly() {
    judge("g-session", "g-session", COMMAND, "s-1");

    reviewer.grant("g-session", "session").ok();

    eventually(
        () ->
            assertThat(judge("later", "g-session", COMMAND, "s-1").grant())
                .isEqualTo(GrantKind.SESSION));
    assertThat(judge("later", "g-session", COMMAND, "s-2").decision()).isEqualTo(REQUIRE_APPROVAL);
    assertThat(judge("nameless", "g-session", COMMAND, null).decision())
        .isEqualTo(REQUIRE_APPROVAL);
    reviewer.grant("nameless", "session").isRefused(400, "names no session");
    assertThat(reviewer.queue("g-session")).contains("nameless");
  }

  @Test
  void aConsoleRemovesExpiredGrantsAndGivesOlderOnesALifetime(@TempDir Path index) {
    String sha256 = judge("g-sweep", "g-sweep", COMMAND, "new").sha256();
    reviewer.grant("g-sweep", "session").ok();
    String at = "2020-01-05T09:30:00Z";
    Grant older =
        new Grant(
            1, "g-sweep", sha256, GrantKind.SESSION, "older", COMMAND, null, null, "a", at, null);
    Grant expired =
        new Grant(
            1, "g-sweep", sha256, GrantKind.SESSION, "expired", COMMAND, null, null, "a", at, at);
    Stream.of(expired, older)
        .forEach(one -> KAFKA.write(TOPICS.grants(), one.key(), Wire.encode(one)));

    try (Served restarted = new Served(TOPICS, index)) {
      eventually(
          () -> {
            JsonNode grants = restarted.as("reviewer").get("grants?scope=g-sweep").ok();
            assertThat(grants.findValuesAsText("session"))
                .containsExactlyInAnyOrder("new", "older");
            assertThat(grants.findValuesAsText("expires_at"))
                .hasSize(2)
                .map(Instant::parse)
                .allMatch(end -> end.isAfter(Instant.now().plus(Duration.ofHours(23))));
            assertThat(KAFKA.read(TOPICS.grants(), expired.key(), Grant.class)).containsNull();
          });
    }
    eventually(
        () -> assertThat(judge("then", "g-sweep", COMMAND, "older").decision()).isEqualTo(ALLOW));
    assertThat(judge("then", "g-sweep", COMMAND, "expired").decision()).isEqualTo(REQUIRE_APPROVAL);
  }

  @Test
  void aCommandWithASecretIsGrantedOnlyWhereItsDigestIsExactEnough() {
    String command = "rm -rf " + Weir.SECRET;
    judge("g-plain", "g-secret", command, Weir.SECRET);
    judge("g-encoded", "g-secret", command.replace("-value", "%2Dvalue"), null);

    reviewer.grant("g-encoded", "always").isRefused(400, "approve it once");
    reviewer.grant("g-plain", "session").isRefused(400, "name holds a secret");
    reviewer.grant("g-plain", "always").ok();

    eventually(
        () -> assertThat(judge("then", "g-secret", command, null).decision()).isEqualTo(ALLOW));
    assertThat(reviewer.get("grants?scope=g-secret").ok().toString())
        .doesNotContain(Action.ofCommand("any", null, command).sha256());
  }

  @Test
  void anAlwaysGrantHoldsForThatScopeAndCommandUntilItIsRevoked() {
    judge("g-always", "g-always", COMMAND, null);

    reviewer.grant("g-always", "always").ok();

    eventually(
        () -> assertThat(judge("then", "g-always", COMMAND, "s-9").decision()).isEqualTo(ALLOW));
    assertThat(judge("then", "elsewhere", COMMAND, null).decision()).isEqualTo(REQUIRE_APPROVAL);
    assertThat(judge("then", "g-always", COMMAND + " /", null).decision())
        .isEqualTo(REQUIRE_APPROVAL);
    JsonNode grant = reviewer.get("grants?scope=g-always").ok().at("/grants/0");
    assertThat(grant.get("command").asText()).isEqualTo(COMMAND);
    String route = "grants/" + grant.get("key").asText().substring(0, 12);
    CONSOLE.as("reviewer_a").call("DELETE", route, "").isRefused(404, "no grant has that key");

    reviewer.call("DELETE", route, "").ok();

    assertThat(reviewer.get("grants?scope=g-always").ok().get("grants")).isEmpty();
    eventually(
        () ->
            assertThat(judge("then", "g-always", COMMAND, null).decision())
                .isEqualTo(REQUIRE_APPROVAL));
  }

  private static long writtenAt(String topic, String key) {
    return KAFKA.read(topic).stream()
        .filter(record -> record.key() != null && new String(record.key(), UTF_8).equals(key))
        .findFirst()
        .orElseThrow()
        .timestamp();
  }
}
