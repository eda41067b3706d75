package dev.weir.console;

import dev.weir.console.Cluster.Extent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jdbi.v3.core.Handle;

/** What the index has read of each partition, kept in the same transactions as its rows. */
final class Progress {
  private record Stored(TopicPartition partition, String topicId, long next) {}

  private Progress() {}

  /** Where to read on. Rows that came from other topics of the same names are dropped. */
  static Map<TopicPartition, Long> resume(Handle db, Map<TopicPartition, Extent> extents) {
    List<Stored> stored =
        db.select("SELECT topic, part, topic_id, next FROM progress")
            .map(
                (row, context) ->
                    new Stored(
                        new TopicPartition(row.getString(1), row.getInt(2)),
                        row.getString(3),
                        row.getLong(4)))
            .list();
    boolean fits = stored.stream().allMatch(one -> fits(one, extents));
    db.execute("DELETE FROM progress");
    for (Feed feed : Feed.values()) {
      if (!fits || feed.isCompacted()) {
        feed.rows().forEach(rows -> db.execute("DELETE FROM " + rows));
      }
    }
    Map<TopicPartition, Long> read = new HashMap<>();
    stored.forEach(one -> read.put(one.partition(), one.next()));
    Map<TopicPartition, Long> next = new HashMap<>();
    extents.forEach(
        (partition, extent) -> {
          boolean kept = fits && !extent.feed().isCompacted();
          long offset = Math.max(extent.start(), kept ? read.getOrDefault(partition, 0L) : 0);
          next.put(partition, offset);
          db.execute(
              "INSERT INTO progress VALUES (?, ?, ?, ?)",
              partition.topic(),
              partition.partition(),
              extent.topicId(),
              offset);
        });
    return next;
  }

  static void advance(Handle db, TopicPartition partition, long next) {
    db.execute(
        "UPDATE progress SET next = ? WHERE topic = ? AND part = ?",
        next,
        partition.topic(),
        partition.partition());
  }

  /** Drops the rows whose records Kafka has dropped. */
  static void prune(Handle db, TopicPartition partition, Extent extent) {
    if (!extent.feed().isCompacted()) {
      for (String rows : extent.feed().rows()) {
        db.execute(
            "DELETE FROM " + rows + " AND part = ? AND pos < ?",
            partition.partition(),
            extent.start());
      }
    }
  }

  private static boolean fits(Stored stored, Map<TopicPartition, Extent> extents) {
    Extent extent = extents.get(stored.partition());
    return extent != null
        && extent.topicId().equals(stored.topicId())
        && stored.next() <= extent.end();
  }
}
