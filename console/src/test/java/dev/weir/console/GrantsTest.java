package dev.weir.console;

import static dev.weir.console.Weir.CONSOLE;
import static dev.weir.console.Weir.KAFKA;
import static dev.weir.console.Weir.TOPICS;
import static dev.weir.console.Weir.eventually;
import static dev.weir.console.Weir.judge;
import static dev.weir.verdicts.ActionDecision.Outcome.ALLOW;
import static dev.weir.verdicts.ActionDecision.Outcome.REQUIRE_APPROVAL;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.console.Served.Person;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Review;
import org.junit.jupiter.api.Test;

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
}
