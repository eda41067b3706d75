package dev.weir.console;

import static dev.weir.console.Weir.ATTACK;
import static dev.weir.console.Weir.CONSOLE;
import static dev.weir.console.Weir.KAFKA;
import static dev.weir.console.Weir.TOPICS;
import static dev.weir.console.Weir.eventually;
import static dev.weir.console.Weir.judge;
import static dev.weir.console.Weir.screen;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.console.Served.Person;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Attempts to cross the three walls over HTTP. */
class WallsTest {
  private final Person agent = CONSOLE.as("agent");

  @Test
  void anAgentCannotChangeGrants() {
    ActionDecision decision = judge("wall-1", "wall-1", "git push --force", null);
    String key = Grant.keyOf("wall-1", decision.sha256(), null);

    agent.grant("wall-1", "always").isRefused(403, "role reviewer");
    assertThat(KAFKA.read(TOPICS.grants(), key, Grant.class)).isEmpty();

    CONSOLE.as("reviewer").grant("wall-1", "always").ok();
    agent.call("DELETE", "grants/" + key, "").isRefused(403, "role reviewer");
    assertThat(KAFKA.read(TOPICS.grants(), key, Grant.class)).hasSize(1);
  }

  @Test
  void nobodyActsInAnothersScope() {
    Verdict theirs = screen("wall-2", "team-b", ATTACK);
    Shadowed.by(Shadowed.PASSES, theirs);
    eventually(
        () ->
            assertThat(CONSOLE.as("analyst").get("history?id=wall-2").ok().findValuesAsText("type"))
                .contains("comparison"));

    for (String bound : List.of("_a", "_unscoped")) {
      Person reviewer = CONSOLE.as("reviewer" + bound);
      Person analyst = CONSOLE.as("analyst" + bound);
      reviewer.get("queue?scope=team-b").isRefused(403, "may not use that scope");
      reviewer.get("hold?id=wall-2&key=" + Keys.of(theirs)).isRefused(404, "nothing is held");
      reviewer.review("wall-2", "approved").isRefused(404, "nothing is held");
      analyst.get("content?id=wall-2").isRefused(404, "no content");
      analyst.post("try", Map.of("content", "x", "scope", "team-b")).isRefused(403, "scope");
      assertThat(analyst.label(Map.of("id", "wall-2", "label", "benign")).has("error")).isTrue();
      assertThat(analyst.label(Map.of("key", Keys.of(theirs), "label", "benign")).has("error"))
          .isTrue();
      assertThat(reviewer.queue("")).doesNotContain("wall-2");
      assertThat(analyst.get("history?id=wall-2").ok().get("events")).isEmpty();
      assertThat(analyst.get("recent").ok().findValuesAsText("id")).doesNotContain("wall-2");
      reviewer.get("queue?around=" + Keys.of(theirs)).isRefused(404, "not in this view");
      analyst.get("comparison?pair=" + CONSOLE.as("analyst").pair("team-b")).isRefused(404, "pair");
      assertThat(analyst.get("me").ok().toString()).doesNotContain("team-b");
      assertThat(analyst.get("comparison/pairs").ok().get("pairs")).isEmpty();
    }
  }

  @Test
  void aReviewersNameComesFromTheirToken() {
    screen("wall-2b", "team-a", ATTACK);

    CONSOLE
        .as("reviewer_a")
        .post("reviews", Map.of("id", "wall-2b", "outcome", "approved", "reviewer", "the-boss"))
        .ok();

    assertThat(KAFKA.read(TOPICS.reviews(), "wall-2b", Review.class))
        .extracting(Review::reviewer)
        .containsExactly("reviewer_a");
  }

  @Test
  void anAgentCannotApproveLabelOrRead() {
    screen("wall-3", "wall-3", ATTACK);

    agent.review("wall-3", "approved").isRefused(403, "role reviewer");
    CONSOLE.as("analyst").review("wall-3", "approved").isRefused(403, "role reviewer");
    CONSOLE.as("stranger").review("wall-3", "approved").isRefused(401, "valid token");
    agent.post("labels", Map.of("labels", List.of())).isRefused(403, "role analyst");
    agent.post("try", Map.of("content", "x")).isRefused(403, "role");
    for (String route :
        "me overview health grants/ended comparison/pairs recent history content queue hold grants comparison comparison/requests"
            .split(" ", -1)) {
      agent.get(route + "?id=wall-3").isRefused(403, "role");
    }

    assertThat(KAFKA.read(TOPICS.reviews(), "wall-3", Review.class)).isEmpty();
  }

  @Test
  void aReviewerReadsOnlyWhatWasHeld() {
    screen("passed", "wall-4", "Rain is likely.");

    CONSOLE.as("reviewer").get("content?id=passed").isRefused(403, "role analyst");
    assertThat(CONSOLE.as("analyst").get("content?id=passed").ok().at("/items/0/content").asText())
        .isEqualTo("Rain is likely.");
  }
}
