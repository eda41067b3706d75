package dev.weir.console;

import dev.weir.server.Refusal;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The audit topic, read by position. It is the only place where content lies. */
final class Archive implements AutoCloseable {
  static final String AGED_OUT = "its content has aged out of the audit topic";

  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private record Found(Content content, @Nullable String scope, Position position) {}

  private final Index index;
  private final Follower follower;
  private final Journal journal;
  private final String topic;
  private final KafkaConsumer<byte[], byte[]> consumer;

  Archive(Cluster cluster, Index index, Follower follower, Journal journal) {
    this.index = index;
    this.follower = follower;
    this.journal = journal;
    this.topic = cluster.topics().audit();
    this.consumer =
        cluster.consumer(
            Map.of(
                // The index names committed records only, and one may lie behind an open one.
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_uncommitted",
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                1,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                16 << 10,
                // The next read queues behind a fetch that is waiting at the topic's end.
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                10));
  }

  /** Content for a person's eyes, which they get only once the audit topic has their name. */
  Optional<Content> show(Sight sight, String id, String key) {
    Optional<Found> found = find(sight, id, key);
    if (found.isPresent()) {
      String reader = sight.caller().name();
      Found read = found.get();
      journal.write(
          Feed.AUDIT,
          id,
          new AuditRecord.Read(
              Wire.VERSION, id, read.scope(), reader, read.position(), Journal.now()));
    }
    return found.map(Found::content);
  }

  /** Content for Weir's own use. Empty if it has aged out. */
  Optional<Content> consult(Sight sight, String id, String key) {
    return find(sight, id, key).map(Found::content);
  }

  @Override
  public synchronized void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private Optional<Found> find(Sight sight, String id, String key) {
    return latest(sight, id, key)
        .or(
            () -> {
              // A verdict can be indexed a moment before its audit record.
              follower.catchUp(Feed.AUDIT);
              return latest(sight, id, key);
            });
  }

  private Optional<Found> latest(Sight sight, String id, String key) {
    String sql =
        """
        SELECT part, pos FROM entries WHERE id = :id AND key = :key AND {visible}
        ORDER BY at DESC LIMIT 1""";
    return index
        .read(
            db ->
                sight
                    .select(db, sql)
                    .bind("id", id)
                    .bind("key", key)
                    .map((row, context) -> new Position(row.getInt(1), row.getLong(2)))
                    .findOne())
        .flatMap(position -> fetch(position).flatMap(record -> open(record, position, key)));
  }

  /** The key is checked again, since a topic that was made anew has other records there. */
  private static Optional<Found> open(AuditRecord record, Position position, String key) {
    if (record instanceof AuditRecord.Screened one && Keys.of(one.verdict()).equals(key)) {
      Content content = Content.of(one.verdict(), one.items());
      return Optional.of(new Found(content, one.verdict().scope(), position));
    }
    if (record instanceof AuditRecord.Judged one && Keys.of(one.decision()).equals(key)) {
      Content content = Content.of(one.decision(), one.action());
      return Optional.of(new Found(content, one.decision().scope(), position));
    }
    return Optional.empty();
  }

  private synchronized Optional<AuditRecord> fetch(Position position) {
    TopicPartition partition = new TopicPartition(topic, position.partition());
    consumer.assign(List.of(partition));
    consumer.seek(partition, position.offset());
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      while (System.nanoTime() - deadline < 0) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
          return record.offset() == position.offset()
              ? Optional.of(Wire.decode(record.value(), AuditRecord.class))
              : Optional.empty();
        }
      }
    } catch (OffsetOutOfRangeException e) {
      return Optional.empty();
    }
    throw new Refusal(503, "cannot read " + topic + ": no answer in 10 s");
  }
}
