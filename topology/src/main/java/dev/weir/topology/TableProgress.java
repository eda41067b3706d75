package dev.weir.topology;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How much of the grants topic this process has applied. An agent hears of an approval from another
 * topic, and may ask again before the grant has arrived here; so a lookup first waits for it.
 */
final class TableProgress implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TableProgress.class);
  private static final int PATIENCE_MS = 1_000;
  private static final Duration REST_AFTER_FAILURE = Duration.ofSeconds(5);

  private final @Nullable KafkaSettings kafka;
  private final TopicPartition partition;
  private volatile long applied;
  private @Nullable Admin admin;
  private boolean closed;

  /** All that was written before this time, by {@link System#nanoTime}, has been applied. */
  private long currentAsOf = System.nanoTime();

  private TableProgress(@Nullable KafkaSettings kafka, String topic) {
    this.kafka = kafka;
    this.partition = new TopicPartition(topic, 0);
  }

  static TableProgress of(KafkaSettings kafka, String topic) {
    return new TableProgress(kafka, topic);
  }

  /** For an application that has no table, or no broker. It never waits. */
  static TableProgress none() {
    return new TableProgress(null, "");
  }

  TopicPartition partition() {
    return partition;
  }

  void appliedUpTo(long offset) {
    applied = offset;
  }

  /** Returns once the table has all that was written before that time, or Kafka proves slow. */
  synchronized void awaitAsOf(long nanoTime) {
    if (kafka == null || closed || currentAsOf - nanoTime > 0) {
      return;
    }
    long start = System.nanoTime();
    try {
      admin = admin == null ? Admin.create(kafka.forClients()) : admin;
      var options = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED).timeoutMs(PATIENCE_MS);
      var ends = admin.listOffsets(Map.of(partition, OffsetSpec.latest()), options);
      long end =
          ClusterAdmin.await(ends.partitionResult(partition), "cannot reach the grants").offset();
      while (applied < end) {
        if (Duration.ofNanos(System.nanoTime() - start).toMillis() > 2 * PATIENCE_MS) {
          throw new SetupException("the grants are behind their topic");
        }
        ClusterAdmin.pause(Duration.ofMillis(1));
      }
      currentAsOf = start;
    } catch (SetupException | KafkaException e) {
      // Every action would wait as long. Meanwhile a new grant may be missed, and the agent asked.
      LOG.debug("{}", e.getMessage());
      currentAsOf = System.nanoTime() + REST_AFTER_FAILURE.toNanos();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }
}
