package dev.weir.console;

import dev.weir.verdicts.Topics;
import java.util.List;
import java.util.function.Function;

/** A topic that the index follows. */
enum Feed {
  AUDIT(Topics::audit, "entries WHERE TRUE", "readings WHERE TRUE"),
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

  Feed(Function<Topics, String> topic, String... rows) {
    this.topic = topic;
    this.rows = List.of(rows);
  }

  String topic(Topics topics) {
    return topic.apply(topics);
  }

  /** The rows that come from it, each as the end of a {@code DELETE FROM}. */
  List<String> rows() {
    return rows;
  }

  /** Kafka drops such a topic's tombstones in time, so it is read whole at every start. */
  boolean isCompacted() {
    return this == GRANTS || this == LABELS;
  }
}
