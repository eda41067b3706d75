package dev.weir.app.compare;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.analysis.Cell;
import dev.weir.analysis.archive.Case;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of {@code --list --json}: the comparison's own fields, and then these. */
record CaseLine(
    @JsonUnwrapped Comparison comparison,
    Cell cell,
    Label.@Nullable Value label,
    boolean agedOut,
    @Nullable List<AuditRecord.AuditedItem> items) {

  static CaseLine of(Case found) {
    AuditRecord.Screened audit = found.audit();
    return new CaseLine(
        found.comparison(),
        Cell.of(found.comparison()),
        found.label(),
        audit == null,
        audit == null ? null : audit.items());
  }
}
