package dev.weir.engine;

import dev.weir.engine.sessions.Notes;
import dev.weir.reading.Outline;
import dev.weir.verdicts.InvalidRecordException;
import dev.weir.verdicts.Redaction;
import dev.weir.verdicts.Wire;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts a request's size as it will be stored. A record too large for the changelog or the audit
 * topic would kill the Kafka client, so it is refused here, and {@code scan} refuses it alike.
 */
final class SizeBudget {
  static final int MAX_MASKED_BYTES = 6 << 20;

  /**
   * With offsets, outlines and notes. The rest of a record of 8 MiB is for findings and headers.
   */
  private static final int MAX_BYTES = 15 << 19;

  /** The JSON of a redaction, less its name. */
  private static final int BYTES_AROUND_A_NAME = 56;

  private final String id;
  private long maskedBytes;
  private long offsetBytes;

  SizeBudget(String id) {
    this.id = id;
  }

  int remaining() {
    return (int) (MAX_MASKED_BYTES - maskedBytes);
  }

  void spend(String text) throws InvalidRecordException {
    maskedBytes += jsonBytes(text);
    if (maskedBytes > MAX_MASKED_BYTES || maskedBytes + offsetBytes > MAX_BYTES) {
      throw exceeded();
    }
  }

  boolean fits(String text, Outline outline) {
    long masked = maskedBytes + jsonBytes(text);
    return masked <= MAX_MASKED_BYTES
        && masked + offsetBytes + Wire.encode(outline).length <= MAX_BYTES;
  }

  /** An audit record holds each tag twice: in the verdict, and beside the content. */
  void spendOnTag(String tag) throws InvalidRecordException {
    spend(tag);
    spend(tag);
  }

  void spendOnRedactions(List<Redaction> redactions) throws InvalidRecordException {
    for (Redaction redaction : redactions) {
      maskedBytes += BYTES_AROUND_A_NAME;
      spend(redaction.name());
    }
  }

  void spendOnOffsets(String offsets, @Nullable Outline outline) throws InvalidRecordException {
    offsetBytes += offsets.length() + (outline == null ? 0 : Wire.encode(outline).length);
    if (maskedBytes + offsetBytes > MAX_BYTES) {
      throw exceeded();
    }
  }

  void spendOnNotes(@Nullable Notes notes) throws InvalidRecordException {
    offsetBytes += notes == null ? 0 : Wire.encode(notes).length;
    spend("");
  }

  InvalidRecordException exceeded() {
    return new InvalidRecordException(
        "the record is above the limit of 6 MiB once revealed and masked", id);
  }

  private static long jsonBytes(String text) {
    long bytes = 0;
    for (int i = 0; i < text.length(); i++) {
      bytes += jsonBytes(text.charAt(i));
    }
    return bytes;
  }

  private static int jsonBytes(char unit) {
    if (unit == '"' || unit == '\\' || unit == '\n' || unit == '\r' || unit == '\t') {
      return 2;
    }
    if (unit < 0x20 || Character.isSurrogate(unit)) {
      return 6;
    }
    return unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3;
  }
}
