package dev.weir.topology;

import dev.weir.verdicts.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** The few things that Weir asks of a cluster before it starts, each with a clear error. */
final class Cluster implements AutoCloseable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  private final Admin admin;
  private final String id;

  private Cluster(Admin admin, String id) {
    this.admin = admin;
    this.id = id;
  }

  static Cluster connect(KafkaSettings kafka) {
    String what = "cannot reach Kafka at " + kafka.bootstrapServers();
    Admin admin;
    try {
      admin = Admin.create(kafka.forClients());
    } catch (KafkaException e) {
      throw SetupException.because(what, e);
    }
    try {
      DescribeClusterOptions options =
          new DescribeClusterOptions().timeoutMs((int) CONNECT_TIMEOUT.toMillis());
      return new Cluster(admin, await(admin.describeCluster(options).clusterId(), what));
    } catch (SetupException e) {
      admin.close(Duration.ZERO);
      throw e.getCause() instanceof TimeoutException
          ? new SetupException(
              what + ": no answer in 10 s; check kafka.bootstrap.servers, or try weir dev", e)
          : e;
    }
  }

  String id() {
    return id;
  }

  Admin admin() {
    return admin;
  }

  /** The partition count of each of these topics that exists. */
  Map<String, Integer> partitionsOf(Collection<String> topics) {
    Map<String, Integer> partitions = new HashMap<>();
    admin
        .describeTopics(topics)
        .topicNameValues()
        .forEach(
            (name, description) -> {
              try {
                String what = "cannot describe the topic " + name;
                partitions.put(name, await(description, what).partitions().size());
              } catch (SetupException e) {
                if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                  throw e;
                }
              }
            });
    return partitions;
  }

  /** Those of the topics that do not exist. */
  List<NewTopic> missing(List<NewTopic> topics) {
    Map<String, Integer> present = partitionsOf(topics.stream().map(NewTopic::name).toList());
    return topics.stream().filter(topic -> !present.containsKey(topic.name())).toList();
  }

  /** Creates what is missing, or names it. Topics that exist are never changed. */
  void ensure(List<NewTopic> topics, boolean mayCreate) {
    List<NewTopic> missing = missing(topics);
    if (missing.isEmpty()) {
      return;
    }
    if (!mayCreate) {
      throw new SetupException(
          "topics.create is false, and these topics are missing: "
              + missing.stream().map(NewTopic::name).collect(Collectors.joining(", "))
              + "; weir provision --apply creates them");
    }
    admin
        .createTopics(missing)
        .values()
        .forEach(
            (name, created) -> {
              try {
                await(created, "cannot create the topic " + name);
              } catch (SetupException e) {
                // Another instance may be starting at the same moment.
                if (!(e.getCause() instanceof TopicExistsException)) {
                  throw e;
                }
              }
            });
    awaitVisible(missing);
  }

  /** One record above a topic's limit would stop the pipeline, and again after every restart. */
  void requireRoomForLargeRecords(List<String> topics) {
    List<ConfigResource> resources =
        topics.stream().map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name)).toList();
    List<String> small = new ArrayList<>();
    admin
        .describeConfigs(resources)
        .values()
        .forEach(
            (topic, config) -> {
              ConfigEntry limit =
                  await(config, "cannot read the settings of the topic " + topic.name())
                      .get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG);
              if (limit != null && Long.parseLong(limit.value()) < Topics.MAX_MESSAGE_BYTES) {
                small.add(topic.name());
              }
            });
    if (!small.isEmpty()) {
      throw new SetupException(
          "max.message.bytes must be at least "
              + Topics.MAX_MESSAGE_BYTES
              + " on "
              + small.stream().sorted().collect(Collectors.joining(", ")));
    }
  }

  /** The controller answers before the brokers have heard of a new topic. */
  private void awaitVisible(List<NewTopic> topics) {
    long deadline = System.nanoTime() + CONNECT_TIMEOUT.toNanos();
    while (!missing(topics).isEmpty() && System.nanoTime() < deadline) {
      pause(Duration.ofMillis(20));
    }
  }

  /** The exception's cause is Kafka's own, so that callers can tell faults apart. */
  static <T> T await(KafkaFuture<T> future, String what) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      Throwable fault = e.getCause() == null ? e : e.getCause();
      throw SetupException.because(what, fault);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException(what + ": interrupted", e);
    }
  }

  static void pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException("interrupted while waiting for Kafka", e);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ofSeconds(1));
  }
}
