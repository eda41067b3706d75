package dev.weir.analysis;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which comparisons to count. What is absent does not restrict. The times are those at which a
 * comparison was written, which for a replay is long after its request.
 *
 * @param source that of any item; one that ends in {@code *} stands for all that start so
 */
public record Selection(
    @Nullable Instant since,
    @Nullable Instant until,
    @Nullable String scope,
    @Nullable String source) {

  public boolean includes(long timestamp) {
    return (since == null || timestamp >= since.toEpochMilli())
        && (until == null || timestamp < until.toEpochMilli());
  }

  public boolean includes(@Nullable String itsScope, List<String> itsSources) {
    return (scope == null || scope.equals(itsScope))
        && (source == null || itsSources.stream().anyMatch(one -> names(source, one)));
  }

  private static boolean names(String pattern, String source) {
    return pattern.endsWith("*")
        ? source.regionMatches(0, pattern, 0, pattern.length() - 1)
        : source.equals(pattern);
  }
}
