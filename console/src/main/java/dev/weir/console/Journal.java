package dev.weir.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Writes what people say to Kafka. The index learns of it only from there. */
final class Journal implements AutoCloseable {
  private final Cluster cluster;
  private final Follower follower;
  private final Producer<byte[], byte[]> producer;

  Journal(Cluster cluster, Follower follower) {
    this.cluster = cluster;
    this.follower = follower;
    this.producer = cluster.producer();
  }

  static String now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
  }

  /**
   * Returns once Kafka has it.
   *
   * @param record absent for a tombstone
   */
  RecordMetadata write(Feed feed, String key, @Nullable Object record) {
    return cluster.await(send(feed, key, record), feed.topic(cluster.topics()));
  }

  /** Returns once Kafka has all of them, and the index has too. */
  void writeAndIndex(Feed feed, Map<String, @Nullable Object> records) {
    String topic = feed.topic(cluster.topics());
    List<Future<RecordMetadata>> sent = new ArrayList<>();
    records.forEach(
        (key, record) -> {
          Future<RecordMetadata> one = send(feed, key, record);
          if (one.isDone()) {
            // A send that waited in vain for Kafka has failed by now, and so would each other one.
            cluster.await(one, topic);
          }
          sent.add(one);
        });
    sent.forEach(one -> awaitIndexed(cluster.await(one, topic)));
  }

  void awaitIndexed(RecordMetadata written) {
    TopicPartition partition = new TopicPartition(written.topic(), written.partition());
    follower.awaitOffset(partition, written.offset() + 1);
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(1));
  }

  private Future<RecordMetadata> send(Feed feed, String key, @Nullable Object record) {
    byte[] value = record == null ? null : Wire.encode(record);
    return producer.send(
        new ProducerRecord<>(feed.topic(cluster.topics()), key.getBytes(UTF_8), value));
  }
}
