package dev.weir.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.Wire;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jdbi.v3.core.Handle;

/** Turns grants, and the notes of their ends, into rows of the index. */
final class GrantRows {
  private GrantRows() {}

  /** A grant repeats its review's reviewer and time, which together tie the two. */
  static String madeBy(String reviewer, String at) {
    return at + " " + reviewer;
  }

  /**
   * As in the pipeline, an unreadable record replaces the grant under its key, and grants nothing.
   */
  static void grant(Handle db, ConsumerRecord<byte[], byte[]> record) {
    String key = new String(Rows.present(record.key()), UTF_8);
    byte[] replaced =
        db.select("DELETE FROM grants WHERE key = ? RETURNING record", key)
            .mapTo(byte[].class)
            .findOne()
            .orElse(null);
    if (record.value() != null) {
      Grant grant = Wire.decode(record.value(), Grant.class);
      long since = sinceOf(grant, record);
      db.execute(
          "INSERT INTO grants VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
          key,
          since,
          Rows.scope(grant.scope()),
          sourcesOf(grant),
          madeBy(grant.reviewer(), grant.at()),
          since,
          record.value(),
          replaced);
    }
  }

  static void revocation(
      Handle db, ConsumerRecord<byte[], byte[]> record, AuditRecord.Revoked revoked) {
    Grant grant = Rows.present(revoked.grant());
    db.execute(
        "INSERT OR IGNORE INTO revocations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        record.partition(),
        record.offset(),
        record.timestamp(),
        Rows.present(revoked.key()),
        Rows.scope(grant.scope()),
        sourcesOf(grant),
        madeBy(grant.reviewer(), grant.at()),
        sinceOf(grant, record),
        revoked.reviewer(),
        record.value());
  }

  private static String sourcesOf(Grant grant) {
    return Filter.column(Stream.ofNullable(grant.source()).toList());
  }

  /** A grant whose time cannot be read is in force all the same, so it must be listed. */
  private static long sinceOf(Grant grant, ConsumerRecord<byte[], byte[]> record) {
    try {
      return Instant.parse(String.valueOf(grant.at())).toEpochMilli();
    } catch (DateTimeParseException | ArithmeticException e) {
      return record.timestamp();
    }
  }
}
