package dev.weir.client;

import static dev.weir.client.Stage.LONG;
import static dev.weir.client.Stage.decision;
import static dev.weir.client.Stage.review;
import static dev.weir.client.Stage.verdict;
import static dev.weir.client.Stage.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weir.broker.EmbeddedKafka;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision.Outcome;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Wire;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class WeirClientTest {
  private static final Request PAGE = Request.of("r-1", "web", "a page");
  private static final Action DELETE = Action.ofCommand("a-1", null, "rm -rf build");
  private static final Duration BRIEF = Duration.ofMillis(200);

  @TempDir static Path data;
  private static EmbeddedKafka broker;
  private static int stages;

  private Stage stage;
  private WeirClient weir;

  @BeforeAll
  static void startBroker() {
    broker = EmbeddedKafka.start(data);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @BeforeEach
  void connect() throws Exception {
    stage = new Stage(broker, "t" + stages++);
    weir = stage.client().connect();
  }

  @AfterEach
  void close() {
    weir.close();
    stage.close();
  }

  @Test
  void answersInPartitionsThatAreAddedLaterAreRead() throws Exception {
    Screened held = screened(weir, "strict");
    CompletableFuture<Screened> reviewed = weir.awaitReviewAsync(held, Stage.LONG);
    CompletableFuture<Screened> screened = weir.screenAsync(PAGE);
    byte[] approval = Wire.encode(Stage.review(Stage.verdict(PAGE, "strict"), "approved"));

    stage.sendToNewPartition(stage.answerTo(stage.next(), Stage.verdict(PAGE, "auto")));
    stage.sendToNewPartition(new ProducerRecord<>(stage.topics.reviews(), approval));

    assertThat(List.of(screened.join(), reviewed.join())).allMatch(Screened::isUsable);
  }

  @Nested
  class Verdicts {
    @Test
    void onlyAutoAndSkippedYieldContent() {
      assertThat(screened(weir, "auto").content()).isEqualTo("a page");
      assertThat(screened(weir, "skipped").content()).isEqualTo("a page");
      for (String decision : List.of("strict", "unscreened")) {
        Screened held = screened(weir, decision);
        assertThat(held.contentOrNotice())
            .isEqualTo(Screened.HELD_NOTICE + " [Request id: " + held.verdict().id() + "]");
        assertThat(held.toString()).doesNotContain("a page");
        assertThatThrownBy(held::content)
            .isInstanceOf(ContentHeldException.class)
            .hasMessage("the content is held: " + decision);
      }
    }

    @Test
    void theDangerousSettingUsesUnscreenedContentBehindANoticeAndNothingMore() {
      try (WeirClient bold = stage.client().dangerouslyUseUnscreenedContent().connect()) {
        Screened unscreened = screened(bold, "unscreened");
        assertThat(unscreened.content()).startsWith("[NOT security-screened").endsWith("]\na page");
        assertThat(screened(bold, "strict").isUsable()).isFalse();

        stage.write(stage.topics.reviews(), "r-1", review(verdict(PAGE, "unscreened"), "denied"));
        assertThat(bold.awaitReview(unscreened, LONG).isUsable()).isFalse();
      }
    }

    @Test
    void anAbortedOrAnotherCallsOrUnreadableVerdictClearsNothing() throws Exception {
      CompletableFuture<Screened> first = weir.screenAsync(PAGE);
      ConsumerRecord<byte[], byte[]> firstQuestion = stage.next();
      CompletableFuture<Screened> second = weir.screenAsync(PAGE);
      ConsumerRecord<byte[], byte[]> question = stage.next();

      try (KafkaProducer<byte[], byte[]> crashing =
          stage.producer(Map.of("transactional.id", "t"))) {
        crashing.initTransactions();
        crashing.beginTransaction();
        crashing.send(stage.answerTo(question, verdict(PAGE, "auto"))).get();
        crashing.abortTransaction();
      }
      stage.answer(firstQuestion, verdict(PAGE, "auto"));
      stage.answer(question, "not a verdict");
      stage.answer(question, verdict(PAGE, "maybe"));
      stage.answer(question, verdict(PAGE, "strict"));

      assertThat(first.join().isUsable()).isTrue();
      assertThat(second.join().verdict().decision()).isEqualTo(Decision.STRICT);
    }

    @Test
    void thousandsOfCallsUnderOneIdEachGetTheirOwnVerdict() throws Exception {
      int calls = 5_000;
      List<CompletableFuture<Screened>> waiting =
          IntStream.range(0, calls)
              .mapToObj(i -> weir.screenAsync(Request.of("same", "web", String.valueOf(i))))
              .toList();
      for (int i = 0; i < calls; i++) {
        ConsumerRecord<byte[], byte[]> question = stage.next();
        Request request = Request.parse(question.value());
        boolean even = Integer.parseInt(request.items().get(0).content()) % 2 == 0;
        stage.answer(question, verdict(request, even ? "auto" : "strict"));
      }

      for (int i = 0; i < calls; i++) {
        assertThat(waiting.get(i).join().contentOrNotice())
            .matches(i % 2 == 0 ? String.valueOf(i) : Pattern.quote(Screened.HELD_NOTICE) + ".*");
      }
    }

    @Test
    void aCallbackMayMakeABlockingCall() {
      CompletableFuture<Screened> nested =
          weir.screenAsync(PAGE).thenApply(one -> weir.screen(PAGE));

      stage.answer(stage.next(), verdict(PAGE, "strict"));
      stage.answer(stage.next(), verdict(PAGE, "auto"));

      assertThat(nested.join().isUsable()).isTrue();
    }

    @Test
    void aRequestExpiresAtTheTimeOutUnlessItSaysWhen() throws Exception {
      try (WeirClient hourly = stage.client().timeout(Duration.ofHours(1)).connect()) {
        Instant before = Instant.now();
        var unused = hourly.screenAsync(PAGE);
        assertThat(Request.parse(stage.next().value()).expiresAt())
            .isBetween(before.plusSeconds(3_600), Instant.now().plusSeconds(3_600));
        unused = hourly.screenAsync(new Request("r", null, PAGE.items(), Map.of(), before));
        assertThat(Request.parse(stage.next().value()).expiresAt()).isEqualTo(before);
      }
    }

    @Test
    void theClientsScopeAndSessionApplyWhereACallNamesNone() throws Exception {
      try (WeirClient team = stage.client().scope("team-a").session("s-1").connect()) {
        var unused = team.screenAsync(PAGE);
        assertThat(Request.parse(stage.next().value()).scope()).isEqualTo("team-a");
        unused = team.screenAsync(PAGE.withScope("team-b"));
        assertThat(Request.parse(stage.next().value()).scope()).isEqualTo("team-b");
        var unusedCheck = team.checkAsync(DELETE);
        assertThat(Action.parse(stage.next().value()))
            .isEqualTo(new Action("a-1", "team-a", "rm -rf build", null, List.of(), "s-1"));
      }
    }
  }

  @Nested
  class Faults {
    @Test
    void aTimeOutHoldsContentAndDeniesAnAction() {
      try (WeirClient hasty = stage.client().timeout(BRIEF).connect()) {
        Screened late = hasty.screen(PAGE);
        assertThat(late.isUsable()).isFalse();
        assertThat(late.verdict().decision()).isEqualTo(Decision.UNSCREENED);
        assertThat(late.verdict().covers(PAGE)).isTrue();
        assertThat(hasty.awaitReview(late, LONG.multipliedBy(10))).isSameAs(late);
        assertThat(hasty.checkCommand("ls").decision().decision()).isEqualTo(Outcome.DENY);
        assertThat(hasty.checkHost("example.com").isAllowed()).isFalse();
      }
    }

    @Test
    void whatIsTooLargeIsRefusedAtOnceAndCannotBeReviewed() {
      String huge = "x".repeat(Request.MAX_BYTES);

      Screened refused = weir.screen("web", huge);

      assertThat(refused.verdict().reason()).isEqualTo(Reason.INVALID_REQUEST);
      assertThat(weir.awaitReview(refused, Duration.ofDays(1)).isUsable()).isFalse();
      assertThat(weir.checkCommand(huge).decision().reason()).contains("1 MiB");
    }

    @Test
    void closingEndsEveryCall() {
      Screened held = screened(weir, "strict");
      List<CompletableFuture<?>> waiting =
          List.of(
              weir.screenAsync(PAGE), weir.checkAsync(DELETE), weir.awaitReviewAsync(held, LONG));

      weir.close();

      waiting.forEach(call -> assertThatThrownBy(call::join).hasMessageContaining("is closed"));
      assertThatThrownBy(() -> weir.screen(PAGE)).isInstanceOf(WeirException.class);
    }

    @Test
    void aMissingTopicIsNamed() {
      assertThatThrownBy(() -> stage.client().topicPrefix("typo").connect())
          .isInstanceOf(WeirException.class)
          .hasMessageContaining("typo.verdicts does not exist");
    }

    @Test
    void anOutageClearsNothingAndTheClientOutlivesIt() {
      Screened held = screened(weir, "strict");
      CompletableFuture<Screened> reviewed = weir.awaitReviewAsync(held, Duration.ofHours(1));

      WeirClient hasty = stage.client().kafka(Map.of("default.api.timeout.ms", 15_000)).connect();

      broker.close();
      try (hasty) {
        CompletableFuture<Checked> checked = weir.checkAsync(DELETE);
        CompletableFuture<Screened> impatient = hasty.awaitReviewAsync(held, BRIEF);
        Screened screened = weir.screen(PAGE);

        assertThat(screened.isUsable()).isFalse();
        assertThat(screened.outage()).isPresent();
        assertThat(checked.join().isAllowed()).isFalse();
        assertThat(checked.join().outage()).isPresent();
        assertThatThrownBy(impatient::join).hasMessageContaining("cannot reach Kafka");
      } finally {
        broker = EmbeddedKafka.start(data, broker.port(), Map.of());
      }

      stage.write(stage.topics.reviews(), "r-1", review(verdict(PAGE, "strict"), "approved"));
      assertThat(reviewed.join().content()).isEqualTo("a page");
      CompletableFuture<Screened> after = weir.screenAsync(PAGE);
      await()
          .atMost(LONG)
          .until(
              () -> {
                stage.write(stage.topics.verdicts(), "r-1", verdict(PAGE, "auto"));
                return after.isDone();
              });
      assertThat(after.join().isUsable()).isTrue();
    }
  }

  @Nested
  class Reviewing {
    @Test
    void theFirstReviewStandsThoughItCameBeforeTheCall() {
      Screened held = screened(weir, "strict");
      Map<String, Object> other = verdict(Request.of("r-1", "web", "other content"), "strict");
      stage.write(stage.topics.reviews(), "r-1", review(other, "approved"));
      stage.write(stage.topics.reviews(), "r-1", "not a review");
      stage.write(stage.topics.reviews(), "r-1", review(verdict(PAGE, "strict"), "denied"));
      stage.write(stage.topics.reviews(), "r-1", review(verdict(PAGE, "strict"), "approved"));
      stage.flush();

      for (int i = 0; i < 3; i++) {
        Screened reviewed = weir.awaitReview(held, Duration.ZERO);
        assertThat(reviewed.review()).isPresent();
        assertThat(reviewed.isUsable()).isFalse();
      }
    }

    @Test
    void contentStaysHeldUntilItIsApproved() {
      Screened held = screened(weir, "strict");
      CompletableFuture<Screened> waiting = weir.awaitReviewAsync(held, LONG);
      assertThat(weir.awaitReview(held, BRIEF)).isSameAs(held);

      stage.write(stage.topics.reviews(), "r-1", review(verdict(PAGE, "strict"), "approved"));

      assertThat(waiting.join().content()).isEqualTo("a page");
    }

    @Test
    void anApprovalAnswersOneAskingOnly() {
      Map<String, Object> asked = decision(DELETE, "require_approval");
      Checked first = checked(asked);
      Checked again = checked(with(asked, "ticket", "0-2"));
      assertThat(first.needsApproval()).isTrue();
      assertThat(first.isAllowed()).isFalse();

      stage.write(stage.topics.reviews(), "a-1", review(asked, "approved"));

      assertThat(weir.awaitReview(first, LONG).isAllowed()).isTrue();
      assertThat(weir.awaitReview(again, BRIEF).isAllowed()).isFalse();
      assertThat(weir.awaitReview(checked(decision(DELETE, "deny")), LONG).isAllowed()).isFalse();
    }

    private Checked checked(Map<String, Object> decision) {
      CompletableFuture<Checked> checked = weir.checkAsync(DELETE);
      stage.answer(stage.next(), decision);
      return checked.join();
    }
  }

  @Nested
  class SharedVectors {
    @Test
    void allHold() throws Exception {
      new Vectors(stage, weir).checkAll(Path.of("../vectors.jsonl"));
    }
  }

  private Screened screened(WeirClient client, String decision) {
    CompletableFuture<Screened> screened = client.screenAsync(PAGE);
    stage.answer(stage.next(), verdict(PAGE, decision));
    return screened.join();
  }
}
