package dev.weir.app.demo;

import dev.weir.topology.Deployment;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the comparisons topic from its start, as an analyst would. */
final class ComparisonReader implements AutoCloseable {
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final List<Comparison> read = new ArrayList<>();

  ComparisonReader(Deployment deployment) {
    Map<String, Object> settings = deployment.kafka().forClients();
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    String topic = deployment.topics().comparisons();
    consumer.assign(
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList());
  }

  /** All that has arrived so far. */
  List<Comparison> poll() {
    consumer
        .poll(Duration.ofMillis(50))
        .forEach(record -> read.add(Wire.decode(record.value(), Comparison.class)));
    return read;
  }

  @Override
  public void close() {
    consumer.close();
  }
}
