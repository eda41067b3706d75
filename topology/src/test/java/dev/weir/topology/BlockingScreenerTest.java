package dev.weir.topology;

import static dev.weir.topology.Driver.TOPICS;
import static dev.weir.topology.HeldScreener.MASKER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.weir.classifier.Answer;
import dev.weir.classifier.Assessment;
import dev.weir.classifier.Chunk;
import dev.weir.classifier.Screener;
import dev.weir.engine.ActionJudge;
import dev.weir.engine.Admitter;
import dev.weir.engine.Engine;
import dev.weir.engine.Screening;
import dev.weir.policy.Policy;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.apache.kafka.streams.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Someone else's screener may block inside {@code screen}, and ignore interrupts too. */
class BlockingScreenerTest {
  @TempDir Path folder;

  /** The test's thread is the stream thread here. */
  @Test
  @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void theBlockedRequestIsHeldAndTheStreamThreadGoesOn() {
    Blocking screener = new Blocking(new Semaphore(0));
    Policy policy = Policy.defaults();
    Screening screening = new Screening(screener, MASKER);
    Engine engine = new Engine(new Admitter(policy, MASKER, Oversize.TRUNCATE), screening);
    Pipeline pipeline =
        new Pipeline(engine, new ActionJudge(policy, MASKER), MASKER, Observer.NONE);
    List<Verdict> verdicts = new ArrayList<>();
    try (Driver weir =
        new Driver(
            pipeline.addTo(
                new Topology(),
                TOPICS,
                new Backlog(),
                TableProgress.none(),
                Driver.UNUSED,
                Driver.EMPTY,
                CompactionNudge.PERIOD),
            folder)) {
      List<Item> items = List.of(new Item("web", "block"));
      Request stuck = new Request("stuck", null, items, Map.of(), Instant.now().plusSeconds(3));
      weir.send(TOPICS.inbound(), Wire.encode(stuck));
      weir.send(TOPICS.inbound(), Driver.request("later"));

      await()
          .pollInSameThread()
          .atMost(Duration.ofMinutes(2))
          .until(
              () -> {
                weir.settle();
                verdicts.addAll(weir.take(TOPICS.verdicts(), Verdict.class));
                return verdicts.size() >= 2;
              });
    } finally {
      screening.screener().close();
    }

    assertThat(verdicts)
        .extracting(Verdict::id, Verdict::decision)
        .containsExactlyInAnyOrder(
            tuple("stuck", Decision.UNSCREENED), tuple("later", Decision.AUTO));
  }

  private record Blocking(Semaphore closed) implements Screener {
    @Override
    public CompletableFuture<List<Answer>> screen(List<Chunk> chunks, Instant expiresAt) {
      if (chunks.get(0).pieces().get(0).content().equals("block")) {
        closed.acquireUninterruptibly();
      }
      return CompletableFuture.completedFuture(List.of(Answer.of(new Assessment.Clean(0.1))));
    }

    @Override
    public String name() {
      return "blocking";
    }

    @Override
    public String version() {
      return "00000000";
    }

    @Override
    public boolean weighsOrigin() {
      return true;
    }

    @Override
    public int maxInFlight() {
      return 1;
    }

    @Override
    public void close() {
      closed.release();
    }
  }
}
