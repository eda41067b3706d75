package dev.weir.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.analysis.Key;
import dev.weir.analysis.Row;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Review.ReviewedItem;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Turns the records of one poll into rows of the index. */
final class Rows {
  private static final String ENTRY =
      "INSERT OR IGNORE INTO entries VALUES (" + "?, ".repeat(20) + "?)";
  private static final String READING = "INSERT OR IGNORE INTO readings VALUES (?, ?, ?, ?, ?, ?)";
  private static final String RESCREENING =
      "INSERT OR IGNORE INTO rescreenings VALUES (?, ?, ?, ?, ?, ?, ?)";
  private static final String REVIEW =
      "INSERT OR IGNORE INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
  private static final String RELEASE = "INSERT OR IGNORE INTO releases VALUES (?, ?, ?, ?, ?)";
  private static final String HOLD =
      """
      INSERT OR REPLACE INTO holds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
        iif(EXISTS (SELECT 1 FROM reviews WHERE key = ?), 1, ?))""";
  private static final String COMPARISON =
      "INSERT OR IGNORE INTO comparisons VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";

  private final Handle db;
  private final Map<String, PreparedBatch> batches = new LinkedHashMap<>();

  Rows(Handle db) {
    this.db = db;
  }

  /**
   * @throws IllegalArgumentException if it is no record of that topic; nothing is added then
   */
  void add(IndexedTopic indexedTopic, ConsumerRecord<byte[], byte[]> record) {
    byte[] value = record.value();
    if (value == null && !indexedTopic.isCompacted()) {
      return;
    }
    switch (indexedTopic) {
      case AUDIT -> audit(record, Wire.decode(value, AuditRecord.class));
      case VERDICTS -> hold(record, Wire.decode(value, Verdict.class));
      case DECISIONS -> hold(record, Wire.decode(value, ActionDecision.class));
      case COMPARISONS -> comparison(record, Row.checked(Wire.decode(value, Comparison.class)));
      case REVIEWS -> review(record, Wire.decode(value, Review.class));
      case GRANTS -> GrantRows.grant(db, record);
      case LABELS -> label(record);
    }
  }

  void flush() {
    for (PreparedBatch batch : batches.values()) {
      try (batch) {
        batch.execute();
      }
    }
  }

  /** Whether a person may release it. An invalid request has no digests to bind a review to. */
  static boolean isReviewable(Verdict verdict) {
    return verdict.decision().holds() && verdict.reason() != Reason.INVALID_REQUEST;
  }

  private void audit(ConsumerRecord<byte[], byte[]> record, AuditRecord audit) {
    if (audit instanceof AuditRecord.Screened screened) {
      entry(record, screened.verdict(), present(screened.inbound()));
    } else if (audit instanceof AuditRecord.Judged judged) {
      ActionDecision decision = present(judged.decision());
      row(ENTRY, record)
          .then(Keys.of(decision), "action", decision.id(), scope(decision.scope()))
          .then(decision.decision().wireName(), decision.reason(), null, null, null, null, null)
          .then("", null, null, null)
          .last(nameOf(decision.kind()), nameOf(decision.grant()), judged.grantKey());
    } else if (audit instanceof AuditRecord.Revoked revoked) {
      GrantRows.revocation(db, record, revoked);
    } else if (audit instanceof AuditRecord.Released released) {
      String key = present(released.request());
      row(RELEASE, record).last(key, released.staysHeld());
    } else if (audit instanceof AuditRecord.Read read) {
      row(READING, record).last(read.id(), scope(read.scope()), read.reader());
    } else if (audit instanceof AuditRecord.Rescreened again) {
      String key = present(again.request());
      String reason = present(again.reason()).wireName();
      String screener = present(again.screener());
      row(RESCREENING, record).last(key, reason, screener, again.version());
    }
  }

  private void entry(ConsumerRecord<byte[], byte[]> record, Verdict verdict, Position request) {
    // Of all details only an outage's is in Weir's own words.
    String outage =
        verdict.reason() == Reason.SCREEN_UNAVAILABLE
            ? Objects.requireNonNullElse(verdict.detail(), "no answer")
            : null;
    boolean routed = isRouted(verdict);
    row(ENTRY, record)
        .then(Keys.of(verdict), "content", verdict.id(), scope(verdict.scope()))
        .then(verdict.decision().wireName(), reason(verdict), source(verdict), verdict.score())
        .then(verdict.screener(), verdict.elapsedMs(), Wire.encode(ReviewedItem.allOf(verdict)))
        .then(sources(verdict), outage)
        .then(routed ? null : request.partition(), routed ? null : request.offset())
        .last(null, nameOf(verdict.grant()), null);
  }

  private void hold(ConsumerRecord<byte[], byte[]> record, Verdict verdict) {
    if (isReviewable(verdict)) {
      String key = Keys.of(verdict);
      boolean cut = !verdict.removals().isEmpty();
      row(HOLD, record)
          .then(key, "content", verdict.id(), scope(verdict.scope()))
          .then(verdict.decision().wireName(), reason(verdict), source(verdict), verdict.score())
          .then(Wire.encode(ReviewedItem.allOf(verdict)), null, null)
          .then(sources(verdict), null, isRouted(verdict), cut)
          .last(key, cut ? Hold.CUT : Hold.WAITING);
    }
  }

  private void hold(ConsumerRecord<byte[], byte[]> record, ActionDecision decision) {
    if (decision.decision() == ActionDecision.Outcome.REQUIRE_APPROVAL) {
      String key = Keys.of(decision);
      String sha256 = present(decision.sha256());
      row(HOLD, record)
          .then(key, "action", decision.id(), scope(decision.scope()))
          .then(decision.decision().wireName(), decision.reason(), null, null)
          .then(null, sha256, decision.ticket())
          .then("", nameOf(decision.kind()), false, false)
          .last(key, Hold.WAITING);
    }
  }

  private void review(ConsumerRecord<byte[], byte[]> record, Review review) {
    String key = Keys.of(review);
    String made = GrantRows.madeBy(review.reviewer(), review.at());
    row(REVIEW, record).last(key, review.id(), scope(review.scope()), record.value(), made);
  }

  private void comparison(ConsumerRecord<byte[], byte[]> record, Comparison comparison) {
    Comparison.Side a = comparison.authoritative();
    Comparison.Side b = comparison.shadow();
    String pair = Keys.digest(a.screener(), a.version(), b.screener(), b.version());
    String key = present(comparison.request()).toLowerCase(Locale.ROOT);
    Position place = new Position(record.partition(), record.offset());
    byte[] counted = PackedRow.pack(comparison, record.timestamp(), place);
    row(COMPARISON, record)
        .then(pair.substring(0, Keys.SHORT), key, comparison.id(), scope(comparison.scope()))
        .last(counted, record.value());
  }

  private void label(ConsumerRecord<byte[], byte[]> record) {
    String key = new String(present(record.key()), UTF_8);
    var unused = Key.parse(key);
    db.execute("DELETE FROM labels WHERE key = ?", key);
    if (record.value() != null) {
      Label label = Wire.decode(record.value(), Label.class);
      String value = nameOf(label.label());
      db.execute(
          "INSERT INTO labels VALUES (?, ?, ?, ?, ?, ?)",
          key,
          record.timestamp(),
          label.id(),
          scope(label.scope()),
          value,
          record.value());
    }
  }

  private Values row(String sql, ConsumerRecord<byte[], byte[]> record) {
    return new Values(batches.computeIfAbsent(sql, db::prepareBatch))
        .then(record.partition(), record.offset(), record.timestamp());
  }

  /** A row's values, in the order of its table's columns. */
  private static final class Values {
    private final PreparedBatch batch;
    private int column;

    Values(PreparedBatch batch) {
      this.batch = batch;
    }

    Values then(@Nullable Object... values) {
      for (Object value : values) {
        int place = column++;
        // Bound directly: Jdbi's own search for a binder costs more than the insert.
        batch.bind(place, (at, statement, context) -> statement.setObject(at, value));
      }
      return this;
    }

    void last(@Nullable Object... values) {
      then(values);
      batch.add();
    }
  }

  static <T> T present(@Nullable T field) {
    if (field == null) {
      throw new IllegalArgumentException("a field is missing");
    }
    return field;
  }

  static String scope(@Nullable String scope) {
    return Objects.requireNonNullElse(scope, "");
  }

  private static @Nullable String nameOf(@Nullable Enum<?> value) {
    return value == null ? null : value.name().toLowerCase(Locale.ROOT);
  }

  private static String sources(Verdict verdict) {
    return Filter.column(verdict.items().stream().map(Verdict.ItemDigest::source).toList());
  }

  /** A route names each record by its own name and the record's position. */
  private static boolean isRouted(Verdict verdict) {
    String route = verdict.metadata().get("route");
    Position at = verdict.position();
    return route != null
        && at != null
        && verdict.id().equals(route + ":" + at.partition() + ":" + at.offset());
  }

  private static @Nullable String reason(Verdict verdict) {
    return verdict.reason() == null ? null : verdict.reason().wireName();
  }

  /** Returns the source of the first finding's item, or else that of the first item. */
  private static @Nullable String source(Verdict verdict) {
    int item = verdict.findings().isEmpty() ? 0 : verdict.findings().get(0).item();
    return item >= 0 && item < verdict.items().size() ? verdict.items().get(item).source() : null;
  }
}
