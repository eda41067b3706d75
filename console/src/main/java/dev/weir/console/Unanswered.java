package dev.weir.console;

import dev.weir.client.Extent;
import dev.weir.client.TopicReader;
import dev.weir.verdicts.InvalidRecordException;
import dev.weir.verdicts.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Finds the oldest request that has no verdict, whichever instance has it, or if none has. Every
 * audit record names its request's offset, so it is the first record that none of them names.
 */
final class Unanswered implements AutoCloseable {
  /** A sender's transactions leave offsets with no record, and each takes a fetch to rule out. */
  private static final Duration SEARCH_TIME = Duration.ofMillis(250);

  private static final String FIRST_GAP =
      """
      SELECT iif(
        EXISTS (SELECT 1 FROM entries WHERE in_part = :part AND in_pos = :from),
        (SELECT in_pos + 1 FROM entries a WHERE in_part = :part AND in_pos >= :from
           AND NOT EXISTS (SELECT 1 FROM entries WHERE in_part = :part AND in_pos = a.in_pos + 1)
         ORDER BY in_pos LIMIT 1),
        :from)""";

  /**
   * @param id masked; absent if the request cannot be read
   */
  record Waiting(Instant since, @Nullable String id, @Nullable String scope) {}

  /**
   * @param complete false if it ran out of time; the next search goes on from there
   */
  record Search(@Nullable Waiting oldest, boolean complete) {}

  /** All records of a partition before this offset are answered. */
  private record Mark(long offset, @Nullable Waiting there) {}

  private final Index index;
  private final Indexer indexer;
  private final String topic;
  private final TopicReader reader;
  private final UnaryOperator<String> mask;
  private final Map<Integer, Mark> marks = new HashMap<>();
  private Map<Integer, Long> auditStarts = Map.of();
  private @Nullable Instant auditedSince;

  Unanswered(KafkaAccess kafkaAccess, Index index, Indexer indexer, UnaryOperator<String> mask) {
    this.index = index;
    this.indexer = indexer;
    this.topic = kafkaAccess.topics().inbound();
    this.reader = kafkaAccess.committedLookupReader();
    this.mask = mask;
  }

  synchronized Search search() {
    Extent inbound = reader.extent(topic, auditedSince());
    long deadline = System.nanoTime() + SEARCH_TIME.toNanos();
    boolean complete = true;
    for (Map.Entry<Integer, Extent.Range> partition : inbound.ranges().entrySet()) {
      complete &= advance(partition.getKey(), partition.getValue(), deadline);
    }
    Optional<Waiting> oldest =
        marks.values().stream()
            .map(Mark::there)
            .filter(Objects::nonNull)
            .min(Comparator.comparing(Waiting::since));
    return new Search(oldest.orElse(null), complete);
  }

  @Override
  public synchronized void close() {
    reader.close();
  }

  /** Returns false if the time ran out first. */
  private boolean advance(int partition, Extent.Range range, long deadline) {
    Mark known = marks.get(partition);
    boolean fits =
        known != null && known.offset() >= range.first() && known.offset() <= range.end();
    long from = fits && known != null ? known.offset() : range.first();
    while (true) {
      long gap = from < range.end() ? firstGap(partition, from) : from;
      if (gap >= range.end()) {
        marks.put(partition, new Mark(range.end(), null));
        return true;
      }
      Waiting there =
          known != null && known.offset() == gap && known.there() != null
              ? known.there()
              : requestAt(partition, gap);
      from = there == null ? gap + 1 : gap;
      marks.put(partition, new Mark(from, there));
      if (there != null || System.nanoTime() - deadline > 0) {
        return there != null;
      }
    }
  }

  private long firstGap(int partition, long from) {
    return index.read(
        db ->
            db.createQuery(FIRST_GAP)
                .bind("part", partition)
                .bind("from", from)
                .mapTo(long.class)
                .one());
  }

  private @Nullable Waiting requestAt(int partition, long offset) {
    List<ConsumerRecord<byte[], byte[]>> found = new ArrayList<>();
    Extent one = new Extent(topic, Map.of(partition, new Extent.Range(offset, offset + 1)));
    reader.read(one, found::add, passed -> {});
    if (found.isEmpty()) {
      return null;
    }
    Instant since = Instant.ofEpochMilli(found.get(0).timestamp());
    try {
      Request request = Request.parse(found.get(0).value());
      return new Waiting(since, mask.apply(request.id()), request.scope());
    } catch (InvalidRecordException e) {
      return new Waiting(since, null, null);
    }
  }

  /** An older request may have had a verdict that has aged out. Absent if none has aged out. */
  private @Nullable Instant auditedSince() {
    Map<Integer, Long> starts = indexer.starts(IndexedTopic.AUDIT);
    if (!starts.equals(auditStarts)) {
      auditStarts = starts;
      auditedSince =
          starts.entrySet().stream()
              .filter(start -> start.getValue() > 0)
              .map(start -> firstEntryOf(start.getKey()).orElseGet(Instant::now))
              .max(Comparator.naturalOrder())
              .orElse(null);
    }
    return auditedSince;
  }

  private Optional<Instant> firstEntryOf(int partition) {
    String sql = "SELECT at FROM entries WHERE part = ? ORDER BY pos LIMIT 1";
    return index
        .read(db -> db.select(sql, partition).mapTo(long.class).findOne())
        .map(Instant::ofEpochMilli);
  }
}
