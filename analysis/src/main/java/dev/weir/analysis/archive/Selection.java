package dev.weir.analysis.archive;

import dev.weir.verdicts.Comparison;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which comparisons to count. What is absent does not restrict. The times are those at which a
 * comparison was written, which for a replay is long after its request.
 */
public record Selection(
    @Nullable Instant since,
    @Nullable Instant until,
    @Nullable String scope,
    @Nullable String shadow) {

  boolean includes(long timestamp) {
    Instant written = Instant.ofEpochMilli(timestamp);
    return (since == null || !written.isBefore(since))
        && (until == null || written.isBefore(until));
  }

  boolean includes(Comparison comparison) {
    return (scope == null || scope.equals(comparison.scope()))
        && (shadow == null || shadow.equals(comparison.shadow().screener()));
  }
}
