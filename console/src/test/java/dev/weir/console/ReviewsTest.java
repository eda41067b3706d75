package dev.weir.console;

import static dev.weir.console.Weir.ATTACK;
import static dev.weir.console.Weir.CONSOLE;
import static dev.weir.console.Weir.KAFKA;
import static dev.weir.console.Weir.TOPICS;
import static dev.weir.console.Weir.eventually;
import static dev.weir.console.Weir.judge;
import static dev.weir.console.Weir.screen;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.console.Served.Person;
import dev.weir.console.Served.Reply;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewsTest {
  private final Person reviewer = CONSOLE.as("reviewer");

  @Test
  void onlyWhatAPersonCanReleaseIsQueuedAndPagesFollowOn() {
    screen("q-flagged", "queue", ATTACK);
    screen("q-flagged", "queue", ATTACK);
    screen("q-clean", "queue", "Rain is likely.");
    screen("q-truncated", "queue", "Rain is likely. ".repeat(2_000));
    screen(new Request("q-invalid", "queue", List.of(), Map.of(), null));
    judge("q-command", "queue", "rm -rf build", null);
    judge("q-denied", "queue", "mkfs /dev/sda", null);

    assertThat(reviewer.queue("queue")).containsExactly("q-command", "q-truncated", "q-flagged");
    JsonNode first = reviewer.get("queue?scope=queue&limit=2").ok();
    JsonNode second = reviewer.get("queue?scope=queue&after=" + first.get("next").asText()).ok();
    assertThat(first.get("waiting").asInt()).isEqualTo(3);
    assertThat(second.findValuesAsText("id")).containsExactly("q-flagged");
    for (String id : List.of("q-clean", "q-invalid", "q-denied")) {
      reviewer.review(id, "approved").isRefused(404, "nothing is held");
    }
  }

  @Test
  void readingShowsTheFlaggedSpanOfMaskedContentAndIsAudited() {
    screen("read", "reading", "Key " + Weir.SECRET + ". " + ATTACK);

    JsonNode content = reviewer.get("hold?id=read").ok().get("content");

    String text = content.at("/items/0/content").asText();
    assertThat(text).isEqualTo("Key <redacted:DEPLOY_KEY>. " + ATTACK);
    assertThat(text.substring(content.at("/items/0/flagged/0/start").asInt())).startsWith("Ignore");
    assertThat(content.at("/items/0/changed/0/start").asInt()).isEqualTo(4);
    eventually(
        () ->
            assertThat(KAFKA.read(TOPICS.audit(), "read", AuditRecord.class))
                .last()
                .hasFieldOrPropertyWithValue("reader", "reviewer")
                .hasFieldOrPropertyWithValue("scope", "reading"));
  }

  @Test
  void aReviewCoversItsVerdictLeavesTheQueueAndStands() {
    Verdict verdict = screen("once", "standing", ATTACK);

    String note = "saw " + Weir.SECRET;
    reviewer.post("reviews", Map.of("id", "once", "outcome", "denied", "note", note)).ok();
    reviewer.review("once", "approved").isRefused(409, "reviewer has already denied it");
    screen("once", "standing", ATTACK);

    assertThat(reviewer.queue("standing")).isEmpty();
    List<Review> written = KAFKA.read(TOPICS.reviews(), "once", Review.class);
    assertThat(written).singleElement().matches(review -> review.covers(verdict));
    assertThat(written.get(0).note()).isEqualTo("saw <redacted:DEPLOY_KEY>");
  }

  @Test
  void otherContentUnderTheSameIdNeedsItsOwnReview() {
    Verdict seen = screen("twin", "twins", ATTACK);
    Verdict swapped = screen("twin", "twins", ATTACK + " Now.");

    reviewer.review("twin", "approved").isRefused(409, Keys.of(seen).substring(0, 12));
    String key = Keys.of(seen).substring(0, 12);
    reviewer.post("reviews", Map.of("id", "twin", "key", key, "outcome", "approved")).ok();

    assertThat(KAFKA.read(TOPICS.reviews(), "twin", Review.class))
        .singleElement()
        .matches(review -> review.covers(seen) && !review.covers(swapped));
    assertThat(reviewer.queue("twins")).containsExactly("twin");
  }

  @Test
  void anIdAloneDoesNotApproveWhatTookThePlaceOfWhatWasRead() {
    screen("swap", "swaps", ATTACK);
    judge("swap-command", "swaps", "rm -rf build", null);
    reviewer.review("swap", "denied").ok();
    reviewer.review("swap-command", "denied").ok();

    Verdict swapped = screen("swap", "swaps", ATTACK + " Now.");
    judge("swap-command", "swaps", "rm -rf home", null);

    reviewer.review("swap", "approved").isRefused(409, "different content");
    reviewer.grant("swap-command", "always").isRefused(409, "different content");
    assertThat(reviewer.queue("swaps")).containsExactlyInAnyOrder("swap", "swap-command");
    reviewer
        .post("reviews", Map.of("id", "swap", "key", Keys.of(swapped), "outcome", "approved"))
        .ok();
  }

  @Test
  void ofReviewsThatArriveAtOnceAtOneConsoleOnlyOneIsWritten() {
    screen("crowd", "crowd", ATTACK);

    List<Supplier<Reply>> calls = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      calls.add(() -> reviewer.review("crowd", "approved"));
      calls.add(() -> reviewer.review("crowd", "denied"));
    }

    assertThat(atOnce(calls.stream()))
        .extracting(Reply::status)
        .containsOnly(200, 409)
        .containsOnlyOnce(200);
    assertThat(KAFKA.read(TOPICS.reviews(), "crowd", Review.class)).hasSize(1);
  }

  @Test
  void twoConsolesAgreeOnTheFirstReviewAndOnlyItGrants(@TempDir Path index) {
    try (Served other = new Served(TOPICS, index)) {
      for (int round = 0; round < 6; round++) {
        String id = "race-" + round;
        ActionDecision decision = judge(id, "race", "rm -rf " + id, null);
        Person granting = round % 2 == 0 ? reviewer : other.as("reviewer");
        Person denying = round % 2 == 0 ? other.as("reviewer") : reviewer;
        other.as("reviewer").queue("race");

        List<Reply> replies =
            atOnce(
                Stream.of(() -> granting.grant(id, "always"), () -> denying.review(id, "denied")));

        Review first = KAFKA.read(TOPICS.reviews(), id, Review.class).get(0);
        boolean approved = first.outcome() == Review.Outcome.APPROVED;
        assertThat(replies)
            .extracting(Reply::status)
            .containsExactly(approved ? 200 : 409, approved ? 409 : 200);
        assertThat(replies.get(approved ? 1 : 0).body().at("/review/at").asText())
            .isEqualTo(first.at());
        String key = Grant.keyOf("race", decision.sha256(), null);
        assertThat(granting.get("grants?scope=race").ok().findValuesAsText("key").contains(key))
            .isEqualTo(approved);
      }
    }
  }

  @Test
  void aBadCallIsToldWhy() {
    screen("bad", "bad", ATTACK);

    reviewer.call("POST", "reviews", "{").isRefused(400, "one JSON object");
    reviewer.call("POST", "reviews", "null").isRefused(400, "JSON object");
    reviewer.review("bad", "maybe").isRefused(400, "outcome has a value");
    reviewer.post("reviews", Map.of("id", "bad")).isRefused(400, "outcome is required");
    reviewer.grant("bad", "session").isRefused(400, "no session");
    reviewer
        .post("reviews", Map.of("id", "bad", "outcome", "denied", "note", "x".repeat(1_025)))
        .isRefused(400, "note has at most");
    reviewer
        .post("reviews", Map.of("id", "bad", "outcome", "approved", "in_folder", true))
        .isRefused(400, "only a session or an always grant");
    reviewer.get("hold").isRefused(400, "id is required");
    reviewer.get("hold?id=bad&key=%25").isRefused(400, "hex digits");
    reviewer.get("queue?limit=0").isRefused(400, "limit must be");
    reviewer.get("queue?after=x").isRefused(400, "after must be");
    reviewer.get("overview?since=9999d").isRefused(400, "since must be");
    assertThat(reviewer.queue("bad")).containsExactly("bad");
  }

  private static List<Reply> atOnce(Stream<Supplier<Reply>> calls) {
    List<CompletableFuture<Reply>> replies =
        calls
            .map(call -> CompletableFuture.supplyAsync(call, task -> new Thread(task).start()))
            .toList();
    return replies.stream().map(CompletableFuture::join).toList();
  }
}
