package dev.weir.topology;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.COMPRESSION_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.DELETE_RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_CLEANABLE_DIRTY_RATIO_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_MS_CONFIG;

import dev.weir.topology.PlannedTopic.Need;
import dev.weir.verdicts.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.Nullable;

/** Every topic that Weir needs, with its settings. */
final class TopicPlan {
  private static final String MAX_BYTES = String.valueOf(Topics.MAX_MESSAGE_BYTES);
  private static final String HOUR = millis(Duration.ofHours(1));

  /**
   * A restart replays the changelog's uncompacted history, so small segments make it quick. The
   * rest has compaction remove screened content within hours. No verdict depends on these times.
   */
  static final Map<String, String> CHANGELOG =
      Map.ofEntries(
          Map.entry(CLEANUP_POLICY_CONFIG, "compact"),
          Map.entry(MAX_MESSAGE_BYTES_CONFIG, MAX_BYTES),
          Map.entry(SEGMENT_BYTES_CONFIG, String.valueOf(16 << 20)),
          Map.entry(SEGMENT_MS_CONFIG, HOUR),
          Map.entry(MAX_COMPACTION_LAG_MS_CONFIG, HOUR),
          Map.entry(DELETE_RETENTION_MS_CONFIG, HOUR),
          Map.entry(MIN_CLEANABLE_DIRTY_RATIO_CONFIG, "0.1"));

  private final Topics names;
  private final String application;
  private final TopicsConfig config;
  private final int replicas;

  /**
   * @param brokers how many the cluster has
   */
  TopicPlan(Deployment deployment, int brokers) {
    this.names = deployment.topics();
    this.application = deployment.applicationId();
    this.config = deployment.config();
    this.replicas = config.replicas(brokers);
  }

  static String changelogOf(String applicationId) {
    return applicationId + "-" + AsyncProcessor.STORE + "-changelog";
  }

  static String sessionsChangelogOf(String applicationId) {
    return applicationId + "-" + SessionProcessor.STORE + "-changelog";
  }

  int replicas() {
    return replicas;
  }

  /** The topics for this cluster, in which some of them may exist. */
  List<PlannedTopic> allFor(ClusterAdmin cluster) {
    Integer inbound = cluster.partitionsOf(names.inbound());
    Integer remembered = cluster.partitionsOf(sessionsChangelogOf(application));
    return all(
        inbound != null ? inbound : cluster.partitionsOf(changelogOf(application)),
        remembered != null ? remembered : cluster.partitionsOf(names.sessions()));
  }

  /**
   * @param existingPartitions those of the inbound topic or its changelog, which the other must
   *     match
   */
  List<PlannedTopic> all(
      @Nullable Integer existingPartitions, @Nullable Integer sessionPartitions) {
    TopicsConfig.Retention retention = config.retentions();
    int screened = Objects.requireNonNullElse(existingPartitions, config.partitionCount());
    int sessions = Objects.requireNonNullElse(sessionPartitions, config.partitionCount());
    return List.of(
        fromSenders(stream(names.inbound(), retention.inbound(), 1), screened),
        stream(names.verdicts(), retention.verdicts(), 7),
        audit(),
        comparisons(),
        fromSenders(stream(names.actions(), retention.actions(), 1), config.partitionCount()),
        stream(names.decisions(), retention.decisions(), 7),
        stream(names.reviews(), retention.reviews(), 30),
        table(names.grants()),
        table(names.labels()),
        changelog(application, screened),
        sessions(sessions),
        compacted(sessionsChangelogOf(application), sessions));
  }

  PlannedTopic changelog(String applicationId, int partitions) {
    return compacted(changelogOf(applicationId), partitions);
  }

  /** Its records share keys, so compaction would take some before they were read. */
  private PlannedTopic sessions(int partitions) {
    PlannedTopic stream = stream(names.sessions(), config.retentions().audit(), 7);
    Map<String, Need> needs = new HashMap<>(stream.needs());
    needs.put(CLEANUP_POLICY_CONFIG, Need.REQUIRED);
    return new PlannedTopic(topic(stream.name(), partitions, stream.topic().configs()), needs);
  }

  private PlannedTopic compacted(String name, int partitions) {
    return new PlannedTopic(
        topic(name, partitions, CHANGELOG),
        Map.of(CLEANUP_POLICY_CONFIG, Need.REQUIRED, MAX_COMPACTION_LAG_MS_CONFIG, Need.DEFAULT));
  }

  /** A topic that belongs to the user, and so is left as it is if it exists. */
  PlannedTopic ofUser(String name, int partitions, Map<String, String> given) {
    Map<String, String> settings = new TreeMap<>(given);
    settings.put(MAX_MESSAGE_BYTES_CONFIG, MAX_BYTES);
    return new PlannedTopic(topic(name, partitions, settings), Map.of());
  }

  static Duration auditRetention(TopicsConfig config) {
    return kept(config.retentions().audit(), 7);
  }

  PlannedTopic audit() {
    return stream(names.audit(), config.retentions().audit(), 7);
  }

  PlannedTopic comparisons() {
    return stream(names.comparisons(), config.retentions().comparisons(), 30);
  }

  /** A shadow may never run again, so its changelog also expires, as the audit topic does. */
  PlannedTopic shadowChangelog(String applicationId, int auditPartitions) {
    Map<String, String> settings = new TreeMap<>(CHANGELOG);
    settings.put(CLEANUP_POLICY_CONFIG, "compact,delete");
    settings.put(RETENTION_MS_CONFIG, millis(auditRetention(config)));
    return new PlannedTopic(
        topic(changelogOf(applicationId), auditPartitions, settings),
        Map.of(
            CLEANUP_POLICY_CONFIG, Need.WANTED,
            RETENTION_MS_CONFIG, Need.DEFAULT,
            MAX_COMPACTION_LAG_MS_CONFIG, Need.DEFAULT));
  }

  private PlannedTopic stream(String name, @Nullable Duration configured, int defaultDays) {
    Duration kept = kept(configured, defaultDays);
    // Kafka deletes whole segments, and by default closes one only after a week.
    long segmentMs = Math.max(kept.toMillis() / 8, Duration.ofMinutes(10).toMillis());
    Map<String, String> settings =
        Map.ofEntries(
            Map.entry(CLEANUP_POLICY_CONFIG, "delete"),
            Map.entry(RETENTION_MS_CONFIG, millis(kept)),
            Map.entry(SEGMENT_MS_CONFIG, String.valueOf(segmentMs)),
            Map.entry(MAX_MESSAGE_BYTES_CONFIG, MAX_BYTES));
    return new PlannedTopic(
        topic(name, config.partitionCount(), settings),
        configured == null ? Map.of() : Map.of(RETENTION_MS_CONFIG, Need.REQUIRED));
  }

  /** A small compacted topic, which every reader reads from its start. */
  private PlannedTopic table(String name) {
    Map<String, String> settings =
        Map.ofEntries(
            Map.entry(CLEANUP_POLICY_CONFIG, "compact"),
            Map.entry(MAX_COMPACTION_LAG_MS_CONFIG, HOUR),
            // A reader that was away must still find the tombstones, and they hold no content.
            Map.entry(DELETE_RETENTION_MS_CONFIG, millis(Duration.ofDays(30))));
    return new PlannedTopic(
        topic(name, 1, settings),
        Map.of(
            MAX_COMPACTION_LAG_MS_CONFIG, Need.DEFAULT, DELETE_RETENTION_MS_CONFIG, Need.DEFAULT));
  }

  /** Neither a sender's timestamp nor its key may decide when Kafka deletes its record. */
  private PlannedTopic fromSenders(PlannedTopic stream, int partitions) {
    Map<String, String> settings = new TreeMap<>(stream.topic().configs());
    settings.put(MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
    // The size limit then counts plain bytes, so no small batch can unpack into a huge one here.
    settings.put(COMPRESSION_TYPE_CONFIG, "uncompressed");
    Map<String, Need> needs = new HashMap<>(stream.needs());
    // Weir reports the records that retention takes unread, but cannot see what compaction takes.
    needs.put(MESSAGE_TIMESTAMP_TYPE_CONFIG, Need.WANTED);
    needs.put(CLEANUP_POLICY_CONFIG, Need.REQUIRED);
    return new PlannedTopic(topic(stream.name(), partitions, settings), needs);
  }

  private NewTopic topic(String name, int partitions, Map<String, String> given) {
    Map<String, String> settings = new TreeMap<>(given);
    if (replicas != TopicsConfig.BROKERS_DEFAULT) {
      settings.put(MIN_IN_SYNC_REPLICAS_CONFIG, String.valueOf(Math.min(2, replicas)));
    }
    return new NewTopic(name, partitions, (short) replicas).configs(settings);
  }

  private static Duration kept(@Nullable Duration configured, int defaultDays) {
    return Objects.requireNonNullElse(configured, Duration.ofDays(defaultDays));
  }

  private static String millis(Duration time) {
    return String.valueOf(time.toMillis());
  }
}
