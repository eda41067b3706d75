package dev.weir.client;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;

/**
 * Follows a topic's committed records from its end, on a thread of its own. It has found the end
 * before its constructor returns, so an answer to anything published afterwards cannot be missed.
 */
final class Tail implements AutoCloseable {
  private static final Duration POLL = Duration.ofSeconds(1);

  private final Cluster cluster;
  private final String topic;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Thread thread;
  private volatile boolean closed;

  /**
   * @param onFault told of each fault, such as a permission taken away; reading then goes on
   */
  Tail(
      Cluster cluster,
      String topic,
      Consumer<ConsumerRecord<byte[], byte[]>> onRecord,
      Consumer<WeirException> onFault) {
    this.cluster = cluster;
    this.topic = topic;
    this.consumer = cluster.consumer(Map.of());
    try {
      seekToEnd();
    } catch (RuntimeException e) {
      closeConsumer();
      throw cluster.cannotRead(topic, e, cluster.connectPatience());
    }
    this.thread = Cluster.daemon(topic, () -> follow(onRecord, onFault));
    thread.start();
  }

  private void seekToEnd() {
    List<TopicPartition> partitions =
        Cluster.partitions(consumer, topic, cluster.connectPatience());
    if (partitions.isEmpty()) {
      throw Cluster.missing(topic);
    }
    consumer.assign(partitions);
    consumer.endOffsets(partitions, cluster.connectPatience()).forEach(consumer::seek);
  }

  private void follow(
      Consumer<ConsumerRecord<byte[], byte[]>> onRecord, Consumer<WeirException> onFault) {
    while (!closed) {
      try {
        consumer.poll(POLL).forEach(onRecord);
        followNewPartitions();
      } catch (WakeupException | TimeoutException e) {
        // Either the loop ends now, or the broker is away and polling will find it again.
      } catch (RuntimeException e) {
        onFault.accept(cluster.cannotRead(topic, e, Cluster.PATIENCE));
        LockSupport.parkNanos(POLL.toNanos());
      }
    }
    closeConsumer();
  }

  /** A new partition is read from its start. */
  private void followNewPartitions() {
    List<TopicPartition> partitions = Cluster.partitions(consumer, topic, Cluster.PATIENCE);
    if (partitions.size() > consumer.assignment().size()) {
      consumer.assign(partitions);
    }
  }

  private void closeConsumer() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      consumer.wakeup();
      Cluster.awaitEnd(thread);
    }
  }
}
