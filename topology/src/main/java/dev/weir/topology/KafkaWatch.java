package dev.weir.topology;

import dev.weir.verdicts.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the cluster, on a thread of its own, whether it is there, whether its topics are, and how
 * far a group lags. Streams can tell none of it: it stays {@code RUNNING} with no broker, and its
 * own lag figure stands still for a partition that is paused, which is just when there is a
 * backlog.
 */
public final class KafkaWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaWatch.class);
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final int PATIENCE_MS = 5_000;

  /** Reading the lag takes most of the watch's requests, so it is rare while nobody asks for it. */
  private static final Duration UNWANTED_LAG_PAUSE = Duration.ofSeconds(30);

  private static final Duration WANTED_FOR = Duration.ofMinutes(5);

  private final Admin admin;
  private final String name;
  private final Set<String> topics;
  private final TopicWatch topicWatch;
  private final Runnable onFailure;
  private final Thread thread = Daemons.named("weir-kafka-watch").newThread(this::watch);
  private volatile @Nullable Long answeringSince = System.nanoTime();
  private volatile Map<String, Long> lags = Map.of();
  private volatile long lagWantedUntil = System.nanoTime();
  private long lagReadAt;

  private KafkaWatch(
      Admin admin, String name, Set<String> topics, TopicWatch topicWatch, Runnable onFailure) {
    this.topicWatch = topicWatch;
    this.onFailure = onFailure;
    this.admin = admin;
    this.name = name;
    this.topics = topics;
  }

  /** For the console, which reads these topics with no group. */
  public static KafkaWatch start(Deployment deployment) {
    Topics names = deployment.topics();
    List<String> read =
        List.of(
            names.verdicts(),
            names.decisions(),
            names.audit(),
            names.comparisons(),
            names.reviews(),
            names.grants(),
            names.labels());
    try (ClusterAdmin cluster = ClusterAdmin.connect(deployment.kafka())) {
      TopicWatch topics = new TopicWatch(cluster.describe(read), Map.of(), null);
      return start(deployment.kafka(), "weir", Set.of(), topics, () -> {});
    }
  }

  /**
   * @param onFailure runs once, on the watch's thread, when a topic has failed the process
   */
  static KafkaWatch start(
      KafkaSettings kafka,
      String group,
      Set<String> topics,
      TopicWatch topicWatch,
      Runnable onFailure) {
    Map<String, Object> settings = kafka.forClients();
    settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, PATIENCE_MS);
    // Leaves time to ask another broker, so that one that hangs is not taken for the cluster.
    settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MS / 2);
    KafkaWatch watch = new KafkaWatch(Admin.create(settings), group, topics, topicWatch, onFailure);
    watch.thread.start();
    return watch;
  }

  /** Whether some broker answered the last question. */
  public boolean isAnswering() {
    return answeringSince != null;
  }

  /**
   * Returns if the topics are as they were.
   *
   * @throws SetupException if one was deleted, or changed in a way that Weir cannot follow
   */
  public void requireTopics() {
    SetupException failure = topicWatch.failure();
    if (failure != null) {
      throw failure;
    }
  }

  /** Asks the cluster at once what is wrong with the topics, if anything. */
  Optional<String> topicTrouble() {
    try {
      return Optional.ofNullable(topicWatch.look(admin));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  /** The topics whose lag is known. */
  public Set<String> topics() {
    return topics;
  }

  /** Offsets that the whole group has yet to take in; absent while Kafka does not say. */
  public OptionalLong lag(String topic) {
    lagWantedUntil = System.nanoTime() + WANTED_FOR.toNanos();
    Long lag = lags.get(topic);
    return lag == null ? OptionalLong.empty() : OptionalLong.of(lag);
  }

  /** For how long every question has been answered. */
  Duration answeringFor() {
    Long since = answeringSince;
    return since == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - since);
  }

  @Override
  public void close() {
    thread.interrupt();
    admin.close(Duration.ZERO);
  }

  private void watch() {
    try {
      while (!Thread.currentThread().isInterrupted()) {
        boolean reached = reach();
        if (reached) {
          topicWatch.check(admin);
        }
        if (topicWatch.failure() != null) {
          onFailure.run();
          return;
        }
        if (!reached || topics.isEmpty()) {
          lags = Map.of();
        } else if (isLagDue()) {
          lags = readLags();
          lagReadAt = System.nanoTime();
        }
        Thread.sleep(PAUSE.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean isLagDue() {
    long now = System.nanoTime();
    return lags.isEmpty()
        || lagWantedUntil - now > 0
        || now - lagReadAt > UNWANTED_LAG_PAUSE.toNanos();
  }

  private boolean reach() throws InterruptedException {
    try {
      admin.describeCluster().clusterId().get();
      if (answeringSince == null) {
        answeringSince = System.nanoTime();
        LOG.info("{}: Kafka answers again", name);
      }
      return true;
    } catch (ExecutionException e) {
      if (answeringSince != null && !Thread.currentThread().isInterrupted()) {
        LOG.warn("{}: Kafka does not answer: {}", name, FaultText.of(e));
      }
      answeringSince = null;
      return false;
    }
  }

  private Map<String, Long> readLags() throws InterruptedException {
    try {
      List<TopicPartition> partitions =
          admin.describeTopics(topics).allTopicNames().get().values().stream()
              .flatMap(
                  topic ->
                      topic.partitions().stream()
                          .map(one -> new TopicPartition(topic.name(), one.partition())))
              .toList();
      var starts = offsets(partitions, OffsetSpec.earliest());
      var ends = offsets(partitions, OffsetSpec.latest());
      var committed = admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata();
      return sum(starts.get(), committed.get(), ends.get());
    } catch (ExecutionException e) {
      // One partition without a leader is enough for this, and the others are still served.
      LOG.debug("{}: cannot read the lag: {}", name, FaultText.of(e));
      return Map.of();
    }
  }

  private KafkaFuture<Map<TopicPartition, ListOffsetsResultInfo>> offsets(
      List<TopicPartition> partitions, OffsetSpec which) {
    return admin
        .listOffsets(
            partitions.stream().collect(Collectors.toMap(partition -> partition, any -> which)),
            new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
        .all();
  }

  private static Map<String, Long> sum(
      Map<TopicPartition, ListOffsetsResultInfo> starts,
      Map<TopicPartition, OffsetAndMetadata> committed,
      Map<TopicPartition, ListOffsetsResultInfo> ends) {
    Map<String, Long> lags = new HashMap<>();
    ends.forEach(
        (partition, end) -> {
          ListOffsetsResultInfo start = starts.get(partition);
          OffsetAndMetadata done = committed.get(partition);
          long next =
              Math.max(start == null ? 0 : start.offset(), done == null ? 0 : done.offset());
          lags.merge(partition.topic(), Math.max(0, end.offset() - next), Long::sum);
        });
    return lags;
  }
}
