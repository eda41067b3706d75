package dev.weir.console;

import dev.weir.verdicts.Topics;
import java.util.List;
import java.util.function.Function;

/** A topic that the index follows. */
enum IndexedTopic {
  AUDIT(
      Topics::audit,
      "entries WHERE TRUE",
      "readings WHERE TRUE",
      "rescreenings WHERE TRUE",
      "releases WHERE TRUE",
      "revocations WHERE TRUE"),
  VERDICTS(Topics::verdicts, "holds WHERE kind = 'content'"),
  DECISIONS(Topics::decisions, "holds WHERE kind = 'action'"),
  COMPARISONS(Topics::comparisons, "comparisons WHERE TRUE"),
  REVIEWS(Topics::reviews, "reviews WHERE TRUE"),
  GRANTS(Topics::grants, "grants WHERE TRUE"),
  LABELS(Topics::labels, "labels WHERE TRUE");

  @SuppressWarnings("ImmutableEnumChecker") // A method reference.
  private final Function<Topics, String> topic;

  @SuppressWarnings("ImmutableEnumChecker") // From List.of.
  private final List<String> rows;

  IndexedTopic(Function<Topics, String> topic, String... rows) {
    this.topic = topic;
    this.rows = List.of(rows);
  }

  String topic(Topics topics) {
    return topic.apply(topics);
  }

  /**
   * The tables and conditions that select this topic's rows, each to follow {@code DELETE FROM}.
   */
  List<String> rows() {
    return rows;
  }

  /** A compacted topic is read whole at every start, because Kafka drops its tombstones in time. */
  boolean isCompacted() {
    return this == GRANTS || this == LABELS;
  }
}
