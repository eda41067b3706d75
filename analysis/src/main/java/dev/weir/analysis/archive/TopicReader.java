package dev.weir.analysis.archive;

import dev.weir.verdicts.Position;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads committed records, up to where a topic ended when the reading began. It joins no group, so
 * leave to read the topic is all that it needs.
 */
final class TopicReader implements AutoCloseable {
  private static final Duration CONNECT = Duration.ofSeconds(10);
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration POLL = Duration.ofMillis(50);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final String servers;

  private TopicReader(Map<String, Object> kafka, Map<String, Object> tuning) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.putAll(tuning);
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // The next question to a broker queues behind a fetch that waits at the end of a partition.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
    servers = String.valueOf(kafka.get(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG));
    try {
      consumer =
          new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    } catch (KafkaException e) {
      throw new ArchiveException("cannot reach Kafka at " + servers + ": " + causeOf(e), e);
    }
  }

  static TopicReader forScans(Map<String, Object> kafka) {
    return new TopicReader(kafka, Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5_000));
  }

  /** Fetches little beyond the record that is asked for. */
  static TopicReader forLookups(Map<String, Object> kafka) {
    return new TopicReader(
        kafka,
        Map.of(
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
            1,
            ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
            16 << 10));
  }

  /** The offsets from {@code first} up to, but without, {@code end}. */
  record Range(long first, long end) {}

  /** What is kept of a topic, by partition: nothing, if there is no such topic. */
  record Extent(String topic, Map<Integer, Range> ranges) {
    boolean holds(int partition, long offset) {
      Range range = ranges.get(partition);
      return range != null && offset >= range.first() && offset < range.end();
    }
  }

  Extent extent(String topic, @Nullable Instant since) {
    return reading(
        topic,
        () -> {
          List<TopicPartition> partitions =
              consumer.partitionsFor(topic, CONNECT).stream()
                  .map(info -> new TopicPartition(topic, info.partition()))
                  .toList();
          Map<TopicPartition, Long> firsts =
              since == null
                  ? consumer.beginningOffsets(partitions, PATIENCE)
                  : firstSince(partitions, since);
          Map<Integer, Range> ranges = new HashMap<>();
          consumer
              .endOffsets(partitions, PATIENCE)
              .forEach(
                  (partition, end) -> {
                    long first = Math.min(end, firsts.getOrDefault(partition, end));
                    ranges.put(partition.partition(), new Range(first, end));
                  });
          return new Extent(topic, ranges);
        });
  }

  /** Hands over every record of the extent, each partition's in order. */
  void scan(Extent extent, Archive.Progress progress, Consumer<ConsumerRecord<byte[], byte[]>> to) {
    long total = extent.ranges().values().stream().mapToLong(r -> r.end() - r.first()).sum();
    long before = 0;
    for (Map.Entry<Integer, Range> entry : extent.ranges().entrySet()) {
      Range range = entry.getValue();
      long start = before;
      read(
          new TopicPartition(extent.topic(), entry.getKey()),
          range,
          to,
          position -> progress.show(start + position - range.first(), total));
      before += range.end() - range.first();
    }
  }

  /** The value of one record, unless it is no longer kept. */
  Optional<byte[]> valueAt(Extent extent, Position position) {
    byte[][] found = new byte[1][];
    if (extent.holds(position.partition(), position.offset())) {
      read(
          new TopicPartition(extent.topic(), position.partition()),
          new Range(position.offset(), position.offset() + 1),
          record -> found[0] = record.value(),
          reached -> {});
    }
    return Optional.ofNullable(found[0]);
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
  }

  private void read(
      TopicPartition partition,
      Range range,
      Consumer<ConsumerRecord<byte[], byte[]>> to,
      Consumer<Long> reached) {
    consumer.assign(List.of(partition));
    consumer.seek(partition, range.first());
    long position = range.first();
    long movedAt = System.nanoTime();
    // By position and not by record: the last offsets may be those of a transaction's markers.
    while (position < range.end()) {
      for (ConsumerRecord<byte[], byte[]> record :
          reading(partition.topic(), () -> consumer.poll(POLL))) {
        if (record.offset() >= range.first() && record.offset() < range.end()) {
          to.accept(record);
        }
      }
      long now = reading(partition.topic(), () -> consumer.position(partition, PATIENCE));
      if (now > position) {
        position = now;
        movedAt = System.nanoTime();
        reached.accept(Math.min(position, range.end()));
      } else if (System.nanoTime() - movedAt > PATIENCE.toNanos()) {
        throw new ArchiveException("cannot read " + partition + ": Kafka sent nothing for 30 s");
      }
    }
  }

  /** Partitions with no record since then are left out. */
  private Map<TopicPartition, Long> firstSince(List<TopicPartition> partitions, Instant since) {
    Map<TopicPartition, Long> times = new HashMap<>();
    partitions.forEach(partition -> times.put(partition, Math.max(0, since.toEpochMilli())));
    Map<TopicPartition, Long> firsts = new HashMap<>();
    consumer
        .offsetsForTimes(times, PATIENCE)
        .forEach(
            (partition, found) -> {
              if (found != null) {
                firsts.put(partition, found.offset());
              }
            });
    return firsts;
  }

  private <T> T reading(String topic, Supplier<T> call) {
    try {
      return call.get();
    } catch (TimeoutException e) {
      throw new ArchiveException(
          "cannot reach Kafka at "
              + servers
              + ": no answer; check kafka.bootstrap.servers, or try weir dev",
          e);
    } catch (TopicAuthorizationException e) {
      throw new ArchiveException(
          "not allowed to read " + topic + "; weir provision lists the analyst's ACLs", e);
    } catch (KafkaException e) {
      throw new ArchiveException("cannot read " + topic + ": " + causeOf(e), e);
    }
  }

  private static String causeOf(Throwable fault) {
    Throwable cause = fault.getCause();
    return cause == null ? String.valueOf(fault.getMessage()) : causeOf(cause);
  }
}
