package dev.weir.engine;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weir.classifier.Origin;
import dev.weir.engine.sessions.Notes;
import dev.weir.reading.Outline;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Redaction;
import dev.weir.verdicts.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request that is masked, revealed and has its policy resolved. It waits in a state store, where
 * a later release may find it: add components only so that their absence means what it did, and
 * never lets content pass.
 *
 * @param expiresAtMs the request's {@code expires_at}, in milliseconds since the epoch
 * @param notes for its session, if it has one and names a destination
 */
public record Admitted(
    String id,
    @Nullable String scope,
    List<PreparedItem> items,
    Map<String, String> metadata,
    @Nullable Long expiresAtMs,
    Oversize oversize,
    Terms terms,
    @Nullable Notes notes)
    implements Admission {

  /**
   * An item, ready to be screened.
   *
   * @param content revealed and masked
   * @param sha256 of the item as sent, less its {@code redactions}
   * @param offsets the encoded map from {@code content} back to the item as sent, or to the text
   *     that a reader took out of it
   * @param outline present if a reader did
   */
  public record PreparedItem(
      String source,
      Origin origin,
      String content,
      String sha256,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Redaction> redactions,
      String offsets,
      boolean skipSource,
      Boolean undecoded,
      @Nullable Outline outline) {
    public PreparedItem {
      redactions = redactions == null ? List.of() : List.copyOf(redactions);
      undecoded = !Boolean.FALSE.equals(undecoded);
    }

    List<Outline.Gap> unread() {
      return outline == null ? List.of() : outline.unread();
    }
  }

  /** What the policy said of the request's scope when it was admitted. */
  public record Terms(
      @Nullable String policy,
      @Nullable String posture,
      @Nullable String toolApprovals,
      Boolean screens,
      Boolean holdsUnscreened,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean removesFlagged,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean holdsPictures) {
    public Terms {
      // A primitive would read as false where the stored record lacks it, which is the lax side.
      screens = !Boolean.FALSE.equals(screens);
      holdsUnscreened = !Boolean.FALSE.equals(holdsUnscreened);
    }
  }

  /**
   * Audited content, for a shadow to screen again. It has no expiry, since nobody waits for it, and
   * its offsets are those of the audited text.
   */
  public static Admitted replay(AuditRecord.Screened audit) {
    Verdict verdict = audit.verdict();
    List<PreparedItem> items = new ArrayList<>();
    for (AuditRecord.AuditedItem item : audit.items()) {
      Origin origin = Origin.valueOf(item.origin().toUpperCase(Locale.ROOT));
      AuditRecord.Extracted reading = item.reading();
      String sha256 = verdict.items().get(items.size()).sha256();
      items.add(
          new PreparedItem(
              item.source(),
              origin,
              item.content(),
              sha256,
              List.of(),
              "",
              item.skipSource(),
              item.undecoded(),
              reading != null && reading.file() ? Outline.ofFile(reading.format()) : null));
    }
    Terms terms =
        new Terms(
            verdict.policy(),
            verdict.posture(),
            verdict.toolApprovals(),
            true,
            false,
            verdict.onFlagged() != null,
            false);
    return new Admitted(
        verdict.id(), verdict.scope(), items, Map.of(), null, audit.oversize(), terms, null);
  }

  /** Stands in for a request that is still being read. It has no items, so it can pass nothing. */
  public static Admitted placeholder(String id) {
    Terms terms = new Terms(null, null, null, true, true, false, true);
    return new Admitted(id, null, List.of(), Map.of(), null, Oversize.TRUNCATE, terms, null);
  }

  /** Whether the items held a known secret as they were sent, in a text or in a file. */
  public boolean holdsSecret() {
    return items.stream()
        .anyMatch(
            item ->
                !item.redactions().isEmpty()
                    || item.unread().stream()
                        .anyMatch(gap -> gap.cause().equals(Unpacker.HOLDS_SECRET)));
  }

  /** This request under {@code on_flagged: hold}. */
  public Admitted neverCut() {
    Terms held =
        new Terms(
            terms.policy(),
            terms.posture(),
            terms.toolApprovals(),
            terms.screens(),
            terms.holdsUnscreened(),
            false,
            terms.holdsPictures());
    return new Admitted(id, scope, items, metadata, expiresAtMs, oversize, held, notes);
  }

  /** How much text it keeps in memory while it is screened. */
  public long units() {
    long units = 0;
    for (PreparedItem item : items) {
      units += item.content().length() + item.offsets().length() + item.source().length();
      units += item.outline() == null ? 0 : item.outline().sources().length();
    }
    return units;
  }

  @Nullable Instant expiresAt() {
    return expiresAtMs == null ? null : Instant.ofEpochMilli(expiresAtMs);
  }
}
