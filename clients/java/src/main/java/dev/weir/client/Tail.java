package dev.weir.client;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Follows a topic's committed records from its end, on a thread of its own. It has found the end
 * before its constructor returns, so an answer to anything published afterwards cannot be missed.
 */
final class Tail implements AutoCloseable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  private final String topic;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Thread thread;

  Tail(
      Map<String, ?> kafka,
      String topic,
      Consumer<ConsumerRecord<byte[], byte[]>> onRecord,
      Consumer<WeirException> onFailure) {
    this.topic = topic;
    this.consumer = open(kafka, topic);
    this.thread = new Thread(() -> follow(onRecord, onFailure), "weir-client-" + topic);
    thread.setDaemon(true);
    thread.start();
  }

  private static KafkaConsumer<byte[], byte[]> open(Map<String, ?> kafka, String topic) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // An aborted transaction may hold a verdict that Weir never gave.
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    String unreachable =
        "cannot reach Kafka at " + settings.get(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG);
    KafkaConsumer<byte[], byte[]> consumer = null;
    try {
      consumer =
          new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
      List<TopicPartition> partitions = partitions(consumer, topic);
      if (partitions.isEmpty()) {
        consumer.close();
        throw new WeirException(
            "the topic " + topic + " does not exist; start weir dev or weir run first", null);
      }
      consumer.assign(partitions);
      consumer.endOffsets(partitions, CONNECT_TIMEOUT).forEach(consumer::seek);
      return consumer;
    } catch (KafkaException e) {
      if (consumer != null) {
        consumer.close();
      }
      throw e instanceof TimeoutException
          ? new WeirException(unreachable + ": no answer in 10 s; is weir dev running?", e)
          : WeirException.because(unreachable, e);
    }
  }

  private static List<TopicPartition> partitions(KafkaConsumer<?, ?> consumer, String topic) {
    List<TopicPartition> partitions = new ArrayList<>();
    for (PartitionInfo info : consumer.partitionsFor(topic, CONNECT_TIMEOUT)) {
      partitions.add(new TopicPartition(topic, info.partition()));
    }
    return partitions;
  }

  private void follow(
      Consumer<ConsumerRecord<byte[], byte[]>> onRecord, Consumer<WeirException> onFailure) {
    try (consumer) {
      while (true) {
        consumer.poll(Duration.ofSeconds(1)).forEach(onRecord);
        followNewPartitions();
      }
    } catch (WakeupException e) {
      onFailure.accept(new WeirException("the client is closed", null));
    } catch (RuntimeException e) {
      onFailure.accept(WeirException.because("cannot read " + topic, e));
    }
  }

  /** Answered from the consumer's cached metadata. A new partition is read from its start. */
  private void followNewPartitions() {
    try {
      List<TopicPartition> partitions = partitions(consumer, topic);
      if (partitions.size() > consumer.assignment().size()) {
        consumer.assign(partitions);
      }
    } catch (TimeoutException e) {
      // The broker is away, and polling will find it again.
    }
  }

  @Override
  public void close() {
    consumer.wakeup();
    try {
      thread.join(CONNECT_TIMEOUT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
