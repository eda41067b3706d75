package dev.weir.console;

import dev.weir.server.Refusal;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.AuditRecord.AuditedItem;
import dev.weir.verdicts.AuditRecord.FlaggedSpan;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Paragraphs;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Text;
import dev.weir.verdicts.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Makes the grants of an approval that is to last. Each method throws a {@link Refusal} if none can
 * be made.
 */
final class NewGrants {
  /** Enough for a person to recognise a passage. The topic keeps it until it is revoked. */
  private static final int EXCERPT_UNITS = 300;

  private NewGrants() {}

  /** One for each flagged passage. */
  static List<Grant> ofPassages(List<AuditedItem> items, Review review) {
    List<Grant> grants = new ArrayList<>();
    for (AuditedItem item : items) {
      Paragraphs paragraphs = new Paragraphs(item.source(), item.content());
      for (FlaggedSpan span : item.flagged()) {
        grants.add(
            new Grant(
                Wire.VERSION,
                review.scope(),
                paragraphs.sha256(span.start(), span.end()),
                GrantKind.ALWAYS,
                null,
                null,
                item.source(),
                Text.head(item.content().substring(span.start(), span.end()), EXCERPT_UNITS),
                review.reviewer(),
                review.at(),
                null));
      }
    }
    if (grants.isEmpty()) {
      throw new Refusal(400, "it has no flagged passage to approve for always; approve it once");
    }
    return grants;
  }

  static Grant ofAction(Content content, Review review, GrantKind kind, boolean inFolder) {
    Action action = content.action();
    if (action == null || action.host() != null) {
      throw new Refusal(400, "a host can be approved once only; egress rules allow it for good");
    }
    if (Objects.requireNonNull(content.decision()).onceOnly()) {
      throw new Refusal(400, "the action holds a secret in an encoded form; approve it once");
    }
    String session = action.session();
    if (kind == GrantKind.SESSION && session == null) {
      throw new Refusal(400, "the action names no session; approve it once or always");
    }
    if (kind == GrantKind.SESSION && session != null && session.contains("<redacted:")) {
      throw new Refusal(400, "the session's name holds a secret; approve it once or always");
    }
    String cwd = inFolder ? action.cwd() : null;
    if (inFolder && (cwd == null || cwd.contains("<redacted:"))) {
      throw new Refusal(400, "the action names no folder, or one whose name holds a secret");
    }
    return new Grant(
            Wire.VERSION,
            review.scope(),
            Objects.requireNonNull(review.sha256()),
            kind,
            kind == GrantKind.SESSION ? session : null,
            action.subject(),
            null,
            null,
            review.reviewer(),
            review.at(),
            null)
        .boundTo(cwd)
        .lastingFrom(Instant.parse(review.at()));
  }
}
