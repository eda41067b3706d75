package dev.weir.console;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weir.client.TopicReader;
import dev.weir.verdicts.Topics;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Tells which offsets the topics hold, and makes the console's Kafka clients. */
final class KafkaAccess implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 10;

  /**
   * The offsets that one partition holds.
   *
   * @param topicId differs once a topic has been deleted and made again
   */
  record PartitionRange(IndexedTopic indexedTopic, String topicId, long start, long end) {}

  private final Map<String, Object> settings;
  private final Topics topics;
  private final Admin admin;

  KafkaAccess(Map<String, ?> kafka, Topics topics) {
    this.settings = new HashMap<>(kafka);
    this.topics = topics;
    settings.putIfAbsent(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
    try {
      this.admin = Admin.create(settings);
    } catch (KafkaException e) {
      throw ConsoleException.because(unreachable(), e);
    }
  }

  Topics topics() {
    return topics;
  }

  /**
   * The end offsets include open transactions, so a reader that reaches them has missed nothing.
   */
  Map<TopicPartition, PartitionRange> extents(IndexedTopic... indexedTopics) {
    List<String> names =
        Arrays.stream(indexedTopics).map(indexedTopic -> indexedTopic.topic(topics)).toList();
    var described = admin.describeTopics(names).topicNameValues();
    Map<TopicPartition, PartitionRange> extents = new HashMap<>();
    for (IndexedTopic indexedTopic : indexedTopics) {
      String name = indexedTopic.topic(topics);
      var topic = await(Objects.requireNonNull(described.get(name)), name);
      PartitionRange empty = new PartitionRange(indexedTopic, topic.topicId().toString(), 0, 0);
      topic.partitions().forEach(p -> extents.put(new TopicPartition(name, p.partition()), empty));
    }
    Map<TopicPartition, Long> starts = offsets(extents.keySet(), OffsetSpec.earliest());
    Map<TopicPartition, Long> ends = offsets(extents.keySet(), OffsetSpec.latest());
    extents.replaceAll(
        (partition, extent) ->
            new PartitionRange(
                extent.indexedTopic(),
                extent.topicId(),
                starts.getOrDefault(partition, 0L),
                ends.getOrDefault(partition, 0L)));
    return extents;
  }

  /** Whether any instance of the pipeline is in its group. Kafka notices a crash within 10 s. */
  Future<Boolean> pipelineRuns() {
    String group = topics.pipelineApplication();
    return Objects.requireNonNull(
            admin.describeConsumerGroups(List.of(group)).describedGroups().get(group))
        .thenApply(description -> !description.members().isEmpty());
  }

  /**
   * This reader fails on a deleted offset, which makes the indexer start again from what is left.
   */
  TopicReader indexReader() {
    return new TopicReader(
        settings,
        Map.of(
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
            "none",
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
            5_000,
            ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
            8 << 20));
  }

  /** Reads uncommitted, since a record that the index names may lie behind an open transaction. */
  TopicReader lookupReader() {
    return TopicReader.forLookups(settings, IsolationLevel.READ_UNCOMMITTED);
  }

  /** For the inbound topic, where an aborted record is no request. */
  TopicReader committedLookupReader() {
    return TopicReader.forLookups(settings, IsolationLevel.READ_COMMITTED);
  }

  KafkaProducer<byte[], byte[]> producer() {
    Map<String, Object> all = new HashMap<>(settings);
    all.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE_SECONDS * 1_000);
    all.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Topics.MAX_MESSAGE_BYTES);
    all.put(ProducerConfig.LINGER_MS_CONFIG, 0);
    // Harnesses look for a review by its key, and order holds only within a partition.
    all.put(ProducerConfig.PARTITIONER_IGNORE_KEYS_CONFIG, false);
    return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /**
   * @throws ConsoleException if it fails or takes too long
   */
  <T> T await(Future<T> answer, String topic) {
    try {
      return answer.get(PATIENCE_SECONDS, SECONDS);
    } catch (TimeoutException e) {
      throw new ConsoleException(unreachable() + ": no answer in " + PATIENCE_SECONDS + " s", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof UnknownTopicOrPartitionException
          ? new ConsoleException(
              "the topic " + topic + " does not exist; start weir dev or weir run first", e)
          : ConsoleException.because("cannot use " + topic, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ConsoleException("the console is closing", e);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private Map<TopicPartition, Long> offsets(Collection<TopicPartition> of, OffsetSpec which) {
    Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
    of.forEach(partition -> asked.put(partition, which));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listOffsets(asked).all(), "Weir's topics")
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    return offsets;
  }

  private String unreachable() {
    return "cannot reach Kafka at " + settings.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG);
  }
}
