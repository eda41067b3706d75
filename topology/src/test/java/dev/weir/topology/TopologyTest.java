package dev.weir.topology;

import static dev.weir.topology.Driver.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.classifier.Answer;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.state.KeyValueStore;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The pipeline and a shadow, whole, with a screener that holds its calls or misbehaves. */
class TopologyTest {
  /** What a screener with one slot is given at once. */
  private static final int ROOM = 256;

  private static final int MORE_THAN_ROOM = ROOM + 20;

  private static final TopicPartition INBOUND = new TopicPartition(TOPICS.inbound(), 0);

  @TempDir Path folder;
  private final HeldScreener screener = new HeldScreener();
  private final Backlog backlog = new Backlog();

  enum Misbehaviour implements Supplier<CompletableFuture<List<Answer>>> {
    THROWS,
    THROWS_AN_ERROR,
    RETURNS_NULL,
    FAILS,
    CANCELS;

    @Override
    public CompletableFuture<List<Answer>> get() {
      CompletableFuture<List<Answer>> future = new CompletableFuture<>();
      switch (this) {
        case THROWS -> throw new IllegalStateException();
        case THROWS_AN_ERROR -> throw new LinkageError();
        case RETURNS_NULL -> future = null;
        case FAILS -> future.completeExceptionally(new IllegalStateException());
        case CANCELS -> future.cancel(true);
      }
      return future;
    }
  }

  @Test
  void requestsPastTheCapacityWaitWithTheirPartitionClosedWhileActionsGoOn() {
    try (Driver weir = pipeline(screener)) {
      weir.sendRequests(MORE_THAN_ROOM);
      weir.send(TOPICS.actions(), "{\"id\": \"a\", \"command\": \"ls\"}".getBytes(UTF_8));
      weir.settle();
      assertThat(screener.calls()).isEqualTo(ROOM);
      assertThat(backlog.pending()).isEqualTo(ROOM);
      assertThat(backlog.full()).hasSize(1);
      assertThat(weir.take(TOPICS.decisions())).hasSize(1);

      screener.answer();
      weir.settle();
      assertThat(weir.take(TOPICS.verdicts(), Verdict.class))
          .extracting(Verdict::id)
          .hasSize(MORE_THAN_ROOM)
          .doesNotHaveDuplicates();
      assertThat(backlog.pending()).isZero();
      assertThat(backlog.full()).isEmpty();
    }
  }

  @Test
  void aLargeRequestHoldsUpNoCallAndNoActionBehindIt() {
    screener.answer();
    try (Driver weir = pipeline(screener)) {
      weir.send(TOPICS.inbound(), Driver.largeRequest("large"));
      weir.sendRequests(1);
      weir.send(TOPICS.actions(), "{\"id\": \"a\", \"command\": \"ls\"}".getBytes(UTF_8));
      weir.settle();
      assertThat(screener.calls()).isOne();
      assertThat(weir.take(TOPICS.decisions())).hasSize(1);
      // A verdict past the committed offset would be given again after a crash.
      assertThat(weir.take(TOPICS.verdicts())).isEmpty();
      assertThat(backlog.commitLimit(INBOUND)).isZero();

      screener.largeRequests.complete(null);
      Awaitility.await()
          .pollInSameThread()
          .atMost(Duration.ofMinutes(2))
          .until(
              () -> {
                weir.settle();
                return backlog.pending() == 0;
              });
      assertThat(weir.take(TOPICS.verdicts(), Verdict.class))
          .extracting(Verdict::id)
          .containsExactlyInAnyOrder("large", "r0");
    }
  }

  @Test
  void aRequestThatIsOvertakenIsStoredBeforeTheOffsetPassesIt() {
    try (Driver weir = pipeline(screener)) {
      KeyValueStore<Long, byte[]> store = weir.streams.getKeyValueStore(AsyncProcessor.STORE);
      weir.sendRequests(2);
      screener.answerOnly(1);
      weir.settle();
      assertThat(weir.take(TOPICS.verdicts(), Verdict.class))
          .extracting(Verdict::id)
          .containsExactly("r1");
      assertThat(Pending.decode(store.get(0L)).request().id()).isEqualTo("r0");
      assertThat(backlog.commitLimit(INBOUND)).isGreaterThan(1);

      screener.answer();
      weir.settle();
      assertThat(weir.take(TOPICS.verdicts())).hasSize(1);
      assertThat(store.get(0L)).isNull();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aScreenerThatMisbehavesHasEveryRequestHeld(Misbehaviour how) {
    screener.behave(how);
    try (Driver weir = pipeline(screener)) {
      weir.sendRequests(MORE_THAN_ROOM);
      weir.settle();

      assertThat(weir.take(TOPICS.verdicts(), Verdict.class))
          .hasSize(MORE_THAN_ROOM)
          .allMatch(verdict -> verdict.decision() == Decision.STRICT);
      assertThat(backlog.pending()).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FAILS", "CANCELS"})
  void aShadowWhoseScreenerMisbehavesStillComparesEveryRequest(Misbehaviour how) {
    List<byte[]> audited;
    try (Driver weir = pipeline(HeldScreener.answering())) {
      weir.sendRequests(MORE_THAN_ROOM);
      weir.settle();
      audited = weir.take(TOPICS.audit());
    }
    screener.behave(how);
    try (Driver shadow =
        new Driver(screener.shadow().topology(TOPICS, backlog, Driver.UNUSED), folder)) {
      audited.forEach(record -> shadow.send(TOPICS.audit(), record));
      shadow.settle();

      assertThat(shadow.take(TOPICS.comparisons(), Comparison.class))
          .hasSize(MORE_THAN_ROOM)
          .noneMatch(comparison -> comparison.status() == Comparison.Status.AGREE);
    }
  }

  @Test
  void aShutdownLeavesUnfinishedRequestsForTheNextOwner() {
    try (Driver weir = pipeline(screener)) {
      weir.sendRequests(1);
      backlog.shutDown();
      screener.close();
      weir.settle();

      assertThat(weir.take(TOPICS.verdicts())).isEmpty();
      assertThat(backlog.commitLimit(INBOUND)).isZero();
    }
  }

  @Test
  void aScreenerThatIsClosedUnderARunningPipelineStopsItAndChangesNoVerdict() {
    try (Driver weir = pipeline(screener)) {
      weir.sendRequests(1);
      screener.close();

      assertThatThrownBy(weir::settle).hasRootCauseMessage("its screener was closed");
      assertThat(weir.take(TOPICS.verdicts())).isEmpty();
    }
  }

  private Driver pipeline(HeldScreener behind) {
    Pipeline pipeline = behind.pipeline(Observer.NONE);
    return new Driver(
        pipeline.addTo(
            new Topology(),
            TOPICS,
            backlog,
            TableProgress.none(),
            Driver.UNUSED,
            Driver.EMPTY,
            CompactionNudge.PERIOD),
        folder);
  }
}
