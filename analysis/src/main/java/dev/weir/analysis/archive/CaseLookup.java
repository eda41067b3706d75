package dev.weir.analysis.archive;

import dev.weir.client.Extent;
import dev.weir.client.TopicReader;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Review.ReviewedItem;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fetches what a row leaves out: the comparison itself, and the content that it is about. */
record CaseLookup(TopicReader reader, Extent comparisons, Extent audit) {

  Case caseOf(Position place, Label.@Nullable Value label, boolean sampled) {
    Comparison comparison =
        valueAt(comparisons, place)
            .map(value -> Wire.decode(value, Comparison.class))
            .orElseThrow(
                () ->
                    new ArchiveException(
                        "a comparison aged out of "
                            + comparisons.topic()
                            + " just now; try again"));
    AuditRecord.Screened content =
        valueAt(audit, comparison.audit())
            .flatMap(CaseLookup::screened)
            .filter(found -> isAbout(found.verdict(), comparison))
            .orElse(null);
    return new Case(comparison, label, sampled, content);
  }

  private Optional<byte[]> valueAt(Extent extent, Position position) {
    return extent.holds(position.partition(), position.offset())
        ? reader.valueAt(extent.topic(), position)
        : Optional.empty();
  }

  private static Optional<AuditRecord.Screened> screened(byte[] value) {
    try {
      return Wire.decode(value, AuditRecord.class) instanceof AuditRecord.Screened screened
          ? Optional.of(screened)
          : Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** An audit topic that was made anew holds other content at the same offsets. */
  private static boolean isAbout(Verdict verdict, Comparison comparison) {
    String key = Label.keyOf(verdict.id(), verdict.scope(), ReviewedItem.allOf(verdict));
    return verdict.id().equals(comparison.id())
        && (comparison.request() == null || key.equals(comparison.request()));
  }
}
