package dev.weir.analysis.archive;

import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Label;
import org.jspecify.annotations.Nullable;

/**
 * One compared request, with all that is known of it.
 *
 * @param sampled it is one of those that the overall rates are from
 * @param audit absent if the content has aged out of the audit topic
 */
public record Case(
    Comparison comparison,
    Label.@Nullable Value label,
    boolean sampled,
    AuditRecord.@Nullable Screened audit) {}
