package dev.weir.console;

import dev.weir.client.Extent;
import dev.weir.client.TopicReader;
import dev.weir.client.WeirException;
import dev.weir.console.KafkaAccess.PartitionRange;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Position;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies the topics into the index, on a thread of its own. After any fault, and when a topic is
 * recreated or gains partitions, it starts again from the offsets that the index has stored.
 */
final class Indexer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Indexer.class);
  private static final Duration SURVEY_INTERVAL = Duration.ofSeconds(3);
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /**
   * @param behind records still to read, as of a few seconds ago
   * @param fault why it is not reading, if it is not
   */
  record Health(long behind, @Nullable String fault) {}

  private final KafkaAccess kafkaAccess;
  private final Index index;
  private final Thread thread = new Thread(this::run, "weir-console-index");
  private volatile Map<TopicPartition, PartitionRange> atStart;
  private volatile Map<TopicPartition, PartitionRange> extents;
  private volatile Map<TopicPartition, Long> indexed = Map.of();
  private volatile @Nullable String fault;
  private volatile boolean closed;

  /**
   * @throws ConsoleException if the topics cannot be reached
   */
  Indexer(KafkaAccess kafkaAccess, Index index) {
    this.kafkaAccess = kafkaAccess;
    this.index = index;
    this.atStart = kafkaAccess.extents(IndexedTopic.values());
    this.extents = atStart;
    thread.setDaemon(true);
    thread.start();
  }

  boolean hasCaughtUp() {
    Map<TopicPartition, Long> read = indexed;
    return atStart.entrySet().stream()
        .allMatch(one -> read.getOrDefault(one.getKey(), -1L) >= one.getValue().end());
  }

  Health health() {
    Map<TopicPartition, Long> read = indexed;
    long behind = 0;
    for (Map.Entry<TopicPartition, PartitionRange> one : extents.entrySet()) {
      PartitionRange extent = one.getValue();
      behind += Math.max(0, extent.end() - read.getOrDefault(one.getKey(), extent.start()));
    }
    return new Health(behind, fault);
  }

  /** The first offset that each partition still held a few seconds ago. */
  Map<Integer, Long> starts(IndexedTopic indexedTopic) {
    Map<Integer, Long> starts = new HashMap<>();
    extents.forEach(
        (partition, extent) -> {
          if (extent.indexedTopic() == indexedTopic) {
            starts.put(partition.partition(), extent.start());
          }
        });
    return starts;
  }

  /** Tells whether a position is one that has been indexed, and that the topic still holds. */
  Predicate<Position> kept(IndexedTopic indexedTopic) {
    String topic = indexedTopic.topic(kafkaAccess.topics());
    Map<Integer, Extent.Range> ranges = new HashMap<>();
    starts(indexedTopic)
        .forEach(
            (partition, start) -> {
              long end = indexed.getOrDefault(new TopicPartition(topic, partition), start);
              ranges.put(partition, new Extent.Range(start, end));
            });
    Extent extent = new Extent(topic, ranges);
    return position -> extent.holds(position.partition(), position.offset());
  }

  /** Waits until the index has every record that these topics hold now. */
  void catchUp(IndexedTopic... indexedTopics) {
    kafkaAccess
        .extents(indexedTopics)
        .forEach((partition, extent) -> awaitOffset(partition, extent.end()));
  }

  /**
   * Returns once the index has all of that partition's records before {@code next}.
   *
   * @throws Refusal 503 if that takes too long
   */
  synchronized void awaitOffset(TopicPartition partition, long next) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (indexed.getOrDefault(partition, -1L) < next) {
      long left = deadline - System.nanoTime();
      if (left <= 0 || closed) {
        throw new Refusal(503, "the console is still reading " + partition.topic() + "; try again");
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new Refusal(503, "the console is closing");
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    publish(Map.of());
    try {
      thread.join(PATIENCE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    while (!closed) {
      try {
        follow();
      } catch (RuntimeException e) {
        String cause =
            e instanceof ConsoleException || e instanceof WeirException
                ? e.getMessage()
                : e.toString();
        if (!closed && fault == null) {
          LOG.warn("The console's index has fallen behind, and will catch up: {}", cause);
        }
        fault = cause;
        try {
          Thread.sleep(500);
        } catch (InterruptedException closing) {
          return;
        }
      }
    }
  }

  private void follow() {
    Map<TopicPartition, PartitionRange> shape = kafkaAccess.extents(IndexedTopic.values());
    atStart = shape;
    extents = shape;
    publish(Map.of());
    Map<TopicPartition, Long> next = new HashMap<>();
    index.write(
        db -> {
          next.putAll(IndexedOffsets.resume(db, shape));
          shape.forEach((partition, extent) -> IndexedOffsets.prune(db, partition, extent));
        });
    publish(next);
    try (TopicReader reader = kafkaAccess.indexReader()) {
      reader.follow(next);
      do {
        long surveyAt = System.nanoTime() + SURVEY_INTERVAL.toNanos();
        while (!closed && System.nanoTime() - surveyAt < 0) {
          store(reader.poll(Duration.ofMillis(500)));
          fault = null;
        }
      } while (!closed && refreshExtents());
    }
  }

  private void store(ConsumerRecords<byte[], byte[]> records) {
    if (records.nextOffsets().isEmpty()) {
      return;
    }
    Map<TopicPartition, Long> next = new HashMap<>(indexed);
    index.write(
        db -> {
          Rows rows = new Rows(db);
          for (TopicPartition partition : records.partitions()) {
            IndexedTopic indexedTopic =
                Objects.requireNonNull(extents.get(partition)).indexedTopic();
            records.records(partition).forEach(record -> add(rows, indexedTopic, record));
          }
          rows.flush();
          records.nextOffsets().forEach((partition, at) -> next.put(partition, at.offset()));
          records
              .nextOffsets()
              .forEach((part, at) -> IndexedOffsets.advance(db, part, at.offset()));
        });
    publish(next);
  }

  private static void add(
      Rows rows, IndexedTopic indexedTopic, ConsumerRecord<byte[], byte[]> record) {
    try {
      rows.add(indexedTopic, record);
    } catch (IllegalArgumentException e) {
      LOG.warn(
          "Passed over an unreadable record: {}-{} at {}",
          record.topic(),
          record.partition(),
          record.offset());
    }
  }

  /**
   * Deletes the rows of expired records. Returns false if a topic was recreated or gained
   * partitions.
   */
  private boolean refreshExtents() {
    Map<TopicPartition, PartitionRange> before = extents;
    Map<TopicPartition, PartitionRange> now = kafkaAccess.extents(IndexedTopic.values());
    for (Map.Entry<TopicPartition, PartitionRange> one : now.entrySet()) {
      PartitionRange extent = one.getValue();
      PartitionRange earlier = before.get(one.getKey());
      if (earlier == null || !earlier.topicId().equals(extent.topicId())) {
        return false;
      }
      if (extent.start() > earlier.start()) {
        index.write(db -> IndexedOffsets.prune(db, one.getKey(), extent));
      }
    }
    extents = now;
    return true;
  }

  private synchronized void publish(Map<TopicPartition, Long> next) {
    indexed = Map.copyOf(next);
    notifyAll();
  }
}
