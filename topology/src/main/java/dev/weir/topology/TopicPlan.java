package dev.weir.topology;

import dev.weir.verdicts.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/** Every topic that Weir needs, with its settings. */
final class TopicPlan {
  private static final String MAX_BYTES = String.valueOf(Topics.MAX_MESSAGE_BYTES);

  /**
   * A restart replays the changelog's uncompacted history, so small segments make it quick. They
   * also roll hourly, so that compaction removes screened content from a quiet one.
   */
  static final Map<String, String> CHANGELOG =
      Map.of(
          TopicConfig.CLEANUP_POLICY_CONFIG,
          TopicConfig.CLEANUP_POLICY_COMPACT,
          TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
          MAX_BYTES,
          TopicConfig.SEGMENT_BYTES_CONFIG,
          String.valueOf(16 << 20),
          TopicConfig.SEGMENT_MS_CONFIG,
          String.valueOf(Duration.ofHours(1).toMillis()),
          TopicConfig.DELETE_RETENTION_MS_CONFIG,
          String.valueOf(Duration.ofHours(1).toMillis()),
          TopicConfig.MIN_CLEANABLE_DIRTY_RATIO_CONFIG,
          "0.1");

  private final Topics names;
  private final TopicsConfig config;

  TopicPlan(Deployment deployment) {
    this.names = deployment.topics();
    this.config = deployment.config();
  }

  static String changelogOf(String applicationId) {
    return applicationId + "-" + AsyncProcessor.STORE + "-changelog";
  }

  /**
   * @param inboundPartitions those of an inbound topic that exists, which its changelog must match
   */
  List<NewTopic> all(@Nullable Integer inboundPartitions) {
    TopicsConfig.Retention retention = config.retentions();
    int changelogPartitions =
        Objects.requireNonNullElse(inboundPartitions, config.partitionCount());
    return List.of(
        untrusted(topic(names.inbound(), retention.inbound(), 1)),
        topic(names.verdicts(), retention.verdicts(), 7),
        audit(),
        comparisons(),
        untrusted(topic(names.actions(), retention.actions(), 1)),
        topic(names.decisions(), retention.decisions(), 7),
        topic(names.reviews(), retention.reviews(), 30),
        table(names.grants()),
        table(names.labels()),
        new NewTopic(
                changelogOf(names.pipelineApplication()),
                changelogPartitions,
                (short) config.replicas())
            .configs(new TreeMap<>(CHANGELOG)));
  }

  NewTopic audit() {
    return topic(names.audit(), config.retentions().audit(), 7);
  }

  NewTopic comparisons() {
    return topic(names.comparisons(), config.retentions().comparisons(), 30);
  }

  private NewTopic topic(String name, @Nullable Duration retention, int defaultDays) {
    long keepMs = Objects.requireNonNullElse(retention, Duration.ofDays(defaultDays)).toMillis();
    Map<String, String> settings = new TreeMap<>();
    settings.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE);
    settings.put(TopicConfig.RETENTION_MS_CONFIG, String.valueOf(keepMs));
    // Kafka deletes whole segments, and by default closes one only after a week.
    long segmentMs = Math.max(keepMs / 8, Duration.ofMinutes(10).toMillis());
    settings.put(TopicConfig.SEGMENT_MS_CONFIG, String.valueOf(segmentMs));
    settings.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, MAX_BYTES);
    return new NewTopic(name, config.partitionCount(), (short) config.replicas()).configs(settings);
  }

  /** Small, and read whole by everyone who reads it. */
  private NewTopic table(String name) {
    return new NewTopic(name, 1, (short) config.replicas())
        .configs(Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
  }

  /** The size limit then counts plain bytes, so no small batch can unpack into a huge one here. */
  private static NewTopic untrusted(NewTopic topic) {
    topic.configs().put(TopicConfig.COMPRESSION_TYPE_CONFIG, "uncompressed");
    return topic;
  }
}
