package dev.weir.bench.chaos;

import dev.weir.bench.rig.Trial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * What a run left behind, as a {@code read_committed} reader sees it.
 *
 * @param cleared the marks in the calls that the provider answered {@code auto}
 */
record History(List<Entry> inbound, List<Entry> verdicts, List<Entry> audit, Set<String> cleared) {

  /** One record of a topic. */
  record Entry(String key, String value) {}

  static History read(String bootstrap, Trial trial, Set<String> cleared) {
    return new History(
        entries(bootstrap, trial.topic("inbound")),
        entries(bootstrap, trial.topic("verdicts")),
        entries(bootstrap, trial.topic("audit")),
        cleared);
  }

  /** {@link RouteHistory} has the route's, and {@link Agents} their own. */
  private static List<Entry> entries(String bootstrap, String topic) {
    return committed(bootstrap, topic).stream()
        .filter(record -> !Trial.isApart(record.key()))
        .map(record -> new Entry(record.key(), record.value()))
        .toList();
  }

  static KafkaConsumer<String, String> readerOf(String bootstrap, String topic) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            bootstrap,
            "isolation.level",
            "read_committed",
            "max.poll.records",
            100_000);
    var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
    consumer.assign(
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList());
    consumer.seekToBeginning(consumer.assignment());
    return consumer;
  }

  /** In order within each partition. */
  static List<ConsumerRecord<String, String>> committed(String bootstrap, String topic) {
    try (KafkaConsumer<String, String> consumer = readerOf(bootstrap, topic)) {
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        consumer.poll(Duration.ofMillis(200)).forEach(records::add);
      }
      return records;
    }
  }
}
