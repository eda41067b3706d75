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
    Map<String, Object> config =
        Map.of("bootstrap.servers", bootstrap, "isolation.level", "read_committed");
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      return new History(
          read(consumer, trial.topic("inbound")),
          read(consumer, trial.topic("verdicts")),
          read(consumer, trial.topic("audit")),
          cleared);
    }
  }

  private static List<Entry> read(KafkaConsumer<String, String> consumer, String topic) {
    List<TopicPartition> partitions =
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList();
    consumer.assign(partitions);
    consumer.seekToBeginning(partitions);
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
    List<Entry> entries = new ArrayList<>();
    while (ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
      for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(200))) {
        entries.add(new Entry(record.key(), record.value()));
      }
    }
    return entries;
  }
}
