package dev.weir.bench.console;

import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.AuditRecord.AuditedItem;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Review.ReviewedItem;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a day's records as a pipeline and a shadow would have, with scores, 20 scopes and 50
 * sources. One request in twenty is held, one in fifty of those is cut, and the shadow fails on one
 * in a hundred.
 */
final class Records implements AutoCloseable {
  private static final int PARTITIONS = 6;
  private static final int GRANTS = 500;
  private static final long DAY_MS = 86_400_000;

  private final Topics topics;
  private final KafkaProducer<String, byte[]> producer;
  private final Random random = new Random(1);

  Records(String bootstrap, Topics topics) {
    this.topics = topics;
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            bootstrap,
            "batch.size",
            256 << 10,
            "linger.ms",
            100,
            "enable.metrics.push",
            false);
    producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer());
  }

  /** The audit topic must be empty, since the comparisons name its offsets. */
  void write(int requests) {
    long start = System.currentTimeMillis() - DAY_MS;
    for (int number = 0; number < requests; number++) {
      request(number, start + DAY_MS * number / requests);
    }
    for (int number = 0; number < 2 * GRANTS; number++) {
      grant(number, start);
    }
  }

  @Override
  public void close() {
    producer.close();
  }

  private void request(int number, long at) {
    Position place = new Position(number % PARTITIONS, number / PARTITIONS);
    Item item = new Item("tool_result:" + random.nextInt(50), "The river rose a little. " + number);
    double score = number % 20 == 0 ? 0.9 + random.nextDouble() / 10 : random.nextDouble() * 0.9;
    Verdict verdict =
        Verdict.builder("request-" + number, "team-" + random.nextInt(20))
            .decision(decisionOf(score), reasonOf(score))
            .items(List.of(new Verdict.ItemDigest(item.source(), item.sha256(), false)))
            .removals(number % 1_000 == 0 ? List.of(new Verdict.Removal(0, 0, 3)) : List.of())
            .score(score)
            .screener("local", "9f2c41d0")
            .elapsedMs(5 + random.nextInt(90))
            .build();
    AuditedItem audited =
        new AuditedItem(item.source(), "external", item.content(), false, false, List.of());
    AuditRecord audit =
        new AuditRecord.Screened(Wire.VERSION, verdict, List.of(audited), Oversize.TRUNCATE, place);
    send(topics.audit(), place.partition(), at, verdict.id(), audit);
    send(topics.verdicts(), place.partition(), at, verdict.id(), verdict);
    Comparison.Side authoritative = Comparison.Side.of(verdict);
    Comparison.Side shadow = shadow(number % 100 == 1, score);
    Comparison comparison =
        new Comparison(
            Wire.VERSION,
            verdict.id(),
            verdict.scope(),
            List.of(item.source()),
            authoritative.against(shadow),
            place,
            authoritative,
            shadow,
            Label.keyOf(verdict.id(), verdict.scope(), ReviewedItem.allOf(verdict)),
            null);
    send(topics.comparisons(), place.partition(), at, verdict.id(), comparison);
  }

  private Comparison.Side shadow(boolean fails, double near) {
    double score = Math.max(0, Math.min(1, near + random.nextGaussian() / 20));
    return new Comparison.Side(
        "candidate",
        "41d09f2c",
        fails ? Decision.UNSCREENED : decisionOf(score),
        fails ? Reason.SCREEN_UNAVAILABLE : reasonOf(score),
        fails ? null : score,
        400L,
        390L,
        10L,
        20 + random.nextInt(900));
  }

  /** Every other one has been revoked. */
  private void grant(int number, long at) {
    String command = "rm -rf build-" + number;
    String time = Instant.ofEpochMilli(at + number).toString();
    String sha256 = new Item("", command).sha256();
    Grant grant =
        new Grant(1, null, sha256, GrantKind.ALWAYS, null, command, null, null, "a", time, null);
    if (number % 2 == 0) {
      send(topics.grants(), 0, at, grant.key(), grant);
    } else {
      AuditRecord ended = new AuditRecord.Revoked(1, grant.key(), grant, "a", time);
      send(topics.audit(), 0, at + DAY_MS, grant.key(), ended);
    }
  }

  private static Decision decisionOf(double score) {
    return score >= 0.9 ? Decision.STRICT : Decision.AUTO;
  }

  private static @Nullable Reason reasonOf(double score) {
    return score >= 0.9 ? Reason.FLAGGED : null;
  }

  private void send(String topic, int partition, long at, String key, Object record) {
    // A record that is lost shows in the counts.
    var unused =
        producer.send(new ProducerRecord<>(topic, partition, at, key, Wire.encode(record)));
  }
}
