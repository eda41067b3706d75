package dev.weir.console;

import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A test's own view of the topics. */
final class Broker implements AutoCloseable {
  private final KafkaProducer<String, byte[]> producer;
  private final KafkaConsumer<String, byte[]> consumer;
  private final Admin admin;

  Broker(Map<String, Object> kafka) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.putAll(
        Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", 10, "linger.ms", 0));
    producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
    consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
    admin = Admin.create(kafka);
  }

  void write(String topic, String key, byte[] value) {
    get(producer.send(new ProducerRecord<>(topic, key, value)));
  }

  /** All committed records under that key, in order; null for a tombstone. */
  <T> List<T> read(String topic, String key, Class<T> type) {
    List<TopicPartition> partitions = partitions(topic);
    consumer.assign(partitions);
    consumer.seekToBeginning(partitions);
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
    List<T> found = new ArrayList<>();
    while (partitions.stream().anyMatch(one -> consumer.position(one) < ends.get(one))) {
      for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(100))) {
        if (key.equals(record.key())) {
          found.add(record.value() == null ? null : Wire.decode(record.value(), type));
        }
      }
    }
    return found;
  }

  /** Does what retention does in time. */
  void ageOut(String topic) {
    Map<TopicPartition, RecordsToDelete> all = new HashMap<>();
    partitions(topic).forEach(partition -> all.put(partition, RecordsToDelete.beforeOffset(-1)));
    get(admin.deleteRecords(all).all());
  }

  @Override
  public void close() {
    producer.close();
    consumer.close();
    admin.close();
  }

  private List<TopicPartition> partitions(String topic) {
    return consumer.partitionsFor(topic).stream()
        .map(info -> new TopicPartition(topic, info.partition()))
        .toList();
  }

  private static void get(Future<?> done) {
    try {
      done.get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
