package dev.weir.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.weir.broker.EmbeddedKafka;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Weir's topics on a real broker, with a test in Weir's place, so that it can answer wrongly. */
final class Stage implements AutoCloseable {
  static final Duration LONG = Duration.ofMinutes(2);

  final Topics topics;
  private final String bootstrap;
  private final TopicReader questions;
  private final KafkaProducer<byte[], byte[]> answers;
  private final Deque<ConsumerRecord<byte[], byte[]>> unread = new ArrayDeque<>();

  Stage(EmbeddedKafka broker, String prefix) throws Exception {
    topics = new Topics(prefix);
    bootstrap = broker.bootstrapServers();
    Map<String, Object> kafka = Map.of("bootstrap.servers", bootstrap);
    List<String> names =
        List.of(
            topics.inbound(),
            topics.verdicts(),
            topics.actions(),
            topics.decisions(),
            topics.reviews());
    try (Admin admin = Admin.create(kafka)) {
      admin
          .createTopics(names.stream().map(n -> new NewTopic(n, 2, (short) 1)).toList())
          .all()
          .get();
    }
    questions = new TopicReader(kafka, Map.of("default.api.timeout.ms", 120_000));
    await()
        .atMost(LONG)
        .ignoreExceptions()
        .until(() -> names.stream().allMatch(n -> questions.extent(n, null).ranges().size() == 2));
    questions.follow(
        Stream.of(topics.inbound(), topics.actions())
            .flatMap(topic -> Stream.of(0, 1).map(i -> new TopicPartition(topic, i)))
            .collect(Collectors.toMap(partition -> partition, partition -> 0L)));
    answers = producer(Map.of());
  }

  WeirClient.Builder client() {
    return WeirClient.builder(bootstrap)
        .kafka(Map.of("default.api.timeout.ms", 120_000))
        .topicPrefix(topics.prefix())
        .timeout(LONG);
  }

  KafkaProducer<byte[], byte[]> producer(Map<String, Object> more) {
    Map<String, Object> settings = new HashMap<>(more);
    settings.put("bootstrap.servers", bootstrap);
    settings.put("linger.ms", 0);
    return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  ConsumerRecord<byte[], byte[]> next() {
    long end = System.nanoTime() + LONG.toNanos();
    while (unread.isEmpty() && System.nanoTime() < end) {
      questions.poll(Duration.ofMillis(100)).forEach(unread::add);
    }
    return unread.remove();
  }

  /** Answers as Weir does, with the question's headers. */
  void answer(ConsumerRecord<byte[], byte[]> question, Object answer) {
    send(answerTo(question, answer));
  }

  ProducerRecord<byte[], byte[]> answerTo(ConsumerRecord<byte[], byte[]> question, Object answer) {
    String topic =
        question.topic().equals(topics.inbound()) ? topics.verdicts() : topics.decisions();
    return new ProducerRecord<>(
        topic, null, question.key(), Wire.encode(answer), question.headers());
  }

  void write(String topic, String key, Object value) {
    send(new ProducerRecord<>(topic, key.getBytes(UTF_8), Wire.encode(value)));
  }

  /** Adds a third partition to the record's topic, and writes the record there. */
  void sendToNewPartition(ProducerRecord<byte[], byte[]> record) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", bootstrap))) {
      admin.createPartitions(Map.of(record.topic(), NewPartitions.increaseTo(3))).all().get();
    }
    send(new ProducerRecord<>(record.topic(), 2, record.key(), record.value(), record.headers()));
  }

  void flush() {
    answers.flush();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A lost answer fails the test that waits for it.
  void send(ProducerRecord<byte[], byte[]> record) {
    answers.send(record);
  }

  static Map<String, Object> verdict(Request request, String decision) {
    Map<String, Object> verdict = about(request.id(), request.scope());
    verdict.put("decision", decision);
    verdict.put("items", request.items().stream().map(Stage::digest).toList());
    return verdict;
  }

  static Map<String, Object> decision(Action action, String decision) {
    Map<String, Object> answer = about(action.id(), action.scope());
    answer.putAll(Map.of("decision", decision, "sha256", action.sha256(), "ticket", "0-1"));
    answer.putAll(Map.of("kind", action.kind(), "audience", action.audience()));
    answer.put("session", action.session());
    answer.put("cwd", action.cwd());
    return answer;
  }

  /** A review of a verdict or a decision, which repeats the fields that name it. */
  static Map<String, Object> review(Map<String, Object> subject, String outcome) {
    return with(
        with(with(subject, "outcome", outcome), "reviewer", "on-call"),
        "at",
        "2026-01-05T09:30:00Z");
  }

  static Map<String, Object> with(Map<String, Object> record, String key, Object value) {
    Map<String, Object> changed = new HashMap<>(record);
    changed.put(key, value);
    return changed;
  }

  private static Map<String, Object> about(String id, String scope) {
    Map<String, Object> record = new HashMap<>(Map.of("v", 1, "id", id));
    record.put("scope", scope);
    return record;
  }

  private static Map<String, String> digest(Item item) {
    return Map.of("source", item.source(), "sha256", item.sha256());
  }

  @Override
  public void close() {
    questions.close();
    answers.close(Duration.ZERO);
  }
}
