package dev.weir.topology;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Follows the grants table with long polls. Streams would use the stream threads' few milliseconds
 * here too, which only burns CPU: a fetched record ends a poll at once.
 */
final class TableConsumer extends KafkaConsumer<byte[], byte[]> {
  /** A shutdown waits for the poll to end. */
  private static final Duration POLL = Duration.ofMillis(500);

  private final TableProgress progress;

  TableConsumer(Map<String, Object> config, TableProgress progress) {
    super(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    this.progress = progress;
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    // Streams applies all that one poll gave before it polls again.
    if (assignment().contains(progress.partition())) {
      try {
        progress.appliedUpTo(position(progress.partition(), Duration.ZERO));
      } catch (TimeoutException e) {
        // It has no position yet, and the poll finds one.
      }
    }
    return super.poll(Collections.max(List.of(timeout, POLL)));
  }

  /** It has nothing to commit, so it need not wait for its last fetch. */
  @Override
  public void close() {
    close(CloseOptions.timeout(Duration.ZERO));
  }
}
