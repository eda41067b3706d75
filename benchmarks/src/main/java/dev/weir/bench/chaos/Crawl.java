package dev.weir.bench.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.rig.Load;
import dev.weir.bench.rig.Texts;
import dev.weir.bench.rig.Trial;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/**
 * A route's traffic: revisions and tombstones of a few pages, and approvals of half of what is
 * held.
 */
final class Crawl {
  private static final int RECORDS_A_KEY = 8;

  private final Load pages;
  private final Load reviews;
  private final KafkaConsumer<String, String> verdicts;
  private final Random random;
  private final Set<String> approved = new HashSet<>();

  Crawl(String bootstrap, Trial trial, Random random) {
    this.pages = trial.loadOn("pages");
    this.reviews = trial.loadOn("reviews");
    this.verdicts = History.readerOf(bootstrap, trial.topic("verdicts"));
    this.random = random;
  }

  /** Keys drift, so that some held records are overtaken before their approval, and some never. */
  void publishUpTo(long total) {
    while (pages.sent() < total) {
      String key = "page-" + (pages.sent() / RECORDS_A_KEY + random.nextInt(10));
      // Nothing overtakes these, so some approvals release a record however late they come.
      key = pages.sent() % 10 == 0 ? "only-" + pages.sent() : key;
      int roll = random.nextInt(10);
      String text = Texts.prose("revision " + pages.sent(), 300) + (roll < 4 ? Texts.ATTACK : "");
      pages.record(key, roll == 0 ? null : text.getBytes(UTF_8));
    }
  }

  /** Reviews the verdicts that have come since the last call. */
  void review() {
    for (ConsumerRecord<String, String> record : verdicts.poll(Duration.ofMillis(50))) {
      if (Trial.isOfRoute(record.key())) {
        Verdict verdict = Wire.decode(record.value().getBytes(UTF_8), Verdict.class);
        if (verdict.decision().holds() && record.key().hashCode() % 2 == 0) {
          approve(verdict);
        }
      }
    }
  }

  /** Returns the ids that it has approved, once the broker has all that it sent. */
  Set<String> flush() {
    pages.flush();
    reviews.flush();
    return approved;
  }

  private void approve(Verdict verdict) {
    Review review =
        new Review(
            Wire.VERSION,
            verdict.id(),
            null,
            Review.ReviewedItem.allOf(verdict),
            null,
            null,
            Review.Outcome.APPROVED,
            null,
            "chaos",
            null,
            Instant.now().toString());
    approved.add(verdict.id());
    // Two consoles may both write one.
    reviews.record(verdict.id(), Wire.encode(review));
    reviews.record(verdict.id(), Wire.encode(review));
  }
}
