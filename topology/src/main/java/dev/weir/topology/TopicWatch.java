package dev.weir.topology;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compares the topics with what they were at the start. Kafka's clients wait for ever for a deleted
 * topic, take a new one of the same name for the old, and hear of added partitions minutes late.
 */
final class TopicWatch {
  private static final Logger LOG = LoggerFactory.getLogger(TopicWatch.class);

  private final Map<String, TopicDescription> atStart;
  private final Map<String, String> fixed;
  private final @Nullable StatefulSource stateful;
  private volatile Map<String, Integer> partitions;
  private volatile @Nullable SetupException failure;
  private @Nullable String suspected;

  /**
   * @param fixed the topics that must not gain partitions, each with what would follow
   */
  TopicWatch(
      Map<String, TopicDescription> atStart,
      Map<String, String> fixed,
      @Nullable StatefulSource stateful) {
    this.atStart = new TreeMap<>(atStart);
    this.fixed = fixed;
    this.stateful = stateful;
    this.partitions = counts(atStart);
  }

  /** The topic problem that must stop the process, if there is one. */
  @Nullable SetupException failure() {
    return failure;
  }

  /** The partitions that Streams can take on. */
  Map<String, Integer> partitions() {
    return partitions;
  }

  /** One broker may be behind the others, so a problem counts only when seen twice. */
  void check(Admin admin) throws InterruptedException {
    String trouble = look(admin);
    if (trouble != null && trouble.equals(suspected)) {
      failure = new SetupException(trouble);
    }
    suspected = trouble;
  }

  /** What is wrong with the topics now, if Kafka says so. */
  synchronized @Nullable String look(Admin admin) throws InterruptedException {
    Map<String, TopicDescription> now = new HashMap<>();
    var described = admin.describeTopics(atStart.keySet()).topicNameValues();
    for (TopicDescription before : atStart.values()) {
      try {
        TopicDescription topic = Objects.requireNonNull(described.get(before.name())).get();
        if (!topic.topicId().equals(before.topicId())) {
          return "the topic " + before.name() + " was deleted and made again; start Weir again";
        }
        if (fixed.containsKey(topic.name()) && count(topic) != count(before)) {
          return topic.name() + " gained partitions, so " + fixed.get(topic.name());
        }
        now.put(topic.name(), topic);
      } catch (ExecutionException e) {
        if (e.getCause() instanceof UnknownTopicOrPartitionException) {
          return "the topic " + before.name() + " was deleted, with all that it held";
        }
        LOG.debug("Cannot describe {}: {}", before.name(), FaultText.of(e));
      }
    }
    return now.size() < atStart.size() ? null : follow(admin, counts(now));
  }

  private @Nullable String follow(Admin admin, Map<String, Integer> now) {
    if (stateful != null) {
      int has = now.getOrDefault(stateful.changelog(), 0);
      int needs = now.getOrDefault(stateful.source(), 0);
      if (has != needs) {
        try {
          new TopicUpkeep(admin, stateful.mayGrow())
              .matchPartitions(stateful.changelog(), has, stateful.source(), needs);
          return null;
        } catch (SetupException e) {
          return e.getMessage();
        }
      }
    }
    if (!now.equals(partitions)) {
      now.forEach(
          (topic, count) -> {
            if (!count.equals(partitions.get(topic))) {
              LOG.info("{} now has {} partitions", topic, count);
            }
          });
      partitions = now;
    }
    return null;
  }

  private static Map<String, Integer> counts(Map<String, TopicDescription> topics) {
    Map<String, Integer> counts = new HashMap<>();
    topics.forEach((name, topic) -> counts.put(name, count(topic)));
    return counts;
  }

  private static int count(TopicDescription topic) {
    return topic.partitions().size();
  }
}
