package dev.weir.client;

import dev.weir.verdicts.Decision;
import dev.weir.verdicts.InvalidRecordException;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Publishes requests and awaits their verdicts. It reads committed records only, and accepts a
 * verdict only if its id, scope, sources and digests match the request. One channel serves many
 * threads. It sets no time limit: cancel a future to stop waiting.
 */
public final class VerdictChannel implements AutoCloseable {
  private final Producer<byte[], byte[]> producer;
  private final Exchange<Verdict> verdicts;

  private VerdictChannel(Producer<byte[], byte[]> producer, Exchange<Verdict> verdicts) {
    this.producer = producer;
    this.verdicts = verdicts;
  }

  /**
   * Connects, and finds the end of the verdicts topic.
   *
   * @param kafka settings for Kafka's clients: {@code bootstrap.servers}, and any for SASL or TLS
   * @throws WeirException if the cluster cannot be reached, or has no verdicts topic
   */
  public static VerdictChannel connect(Map<String, ?> kafka, Topics topics) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.putIfAbsent(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
    Producer<byte[], byte[]> producer = producer(settings);
    try {
      return new VerdictChannel(
          producer,
          new Exchange<>(
              settings, producer, topics.inbound(), topics.verdicts(), Verdict.class, Verdict::id));
    } catch (WeirException e) {
      producer.close(Duration.ZERO);
      throw e;
    }
  }

  /** The future ends with a checked verdict, or with a {@link WeirException}. */
  public CompletableFuture<Verdict> screen(Request request) {
    return screen(Wire.encode(request), request.id());
  }

  /**
   * Publishes a request that is already JSON, whether it is valid or not.
   *
   * @param fallbackId its id if its body has no usable one
   */
  public CompletableFuture<Verdict> screen(byte[] json, String fallbackId) {
    try {
      Request request = Request.parse(json);
      return verdicts.ask(
          request.id(),
          json,
          // Weir replaces an id that holds a secret, and only the token then names the request.
          (verdict, hasToken) -> verdict.covers(request) || (hasToken && refuses(verdict)));
    } catch (InvalidRecordException e) {
      String id = Objects.requireNonNullElse(e.id(), fallbackId);
      if (json.length > Request.MAX_BYTES) {
        // Kafka might not even take it, and Weir's answer is known.
        return CompletableFuture.completedFuture(
            Verdict.unread(id, null, Decision.STRICT, Reason.INVALID_REQUEST, e.detail()));
      }
      return verdicts.ask(id, json, (verdict, hasToken) -> refuses(verdict));
    }
  }

  @Override
  public void close() {
    verdicts.close();
    producer.close(Duration.ofSeconds(1));
  }

  private static boolean refuses(Verdict verdict) {
    return verdict.decision() == Decision.STRICT && verdict.reason() == Reason.INVALID_REQUEST;
  }

  private static Producer<byte[], byte[]> producer(Map<String, Object> kafka) {
    Map<String, Object> settings = new HashMap<>(kafka);
    settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Topics.MAX_MESSAGE_BYTES);
    settings.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, 0);
    settings.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, 10_000);
    try {
      return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    } catch (KafkaException e) {
      throw WeirException.because(
          "cannot reach Kafka at " + kafka.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG), e);
    }
  }
}
