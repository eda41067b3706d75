package dev.weir.classifier;

import org.jspecify.annotations.Nullable;

/**
 * What a screener has done since it was built. A cascade reports the sum of its two.
 *
 * @param calls attempts started, retries included
 * @param cacheHits chunks answered from the cache, or joined to another chunk's call
 * @param inFlight attempts under way now
 * @param breakerOpen whether the provider is taken to be down now
 * @param trouble why the provider's latest call failed, in Weir's own words; absent if it did not
 */
public record ScreenerStats(
    long calls,
    long retries,
    long inputTokens,
    long outputTokens,
    long cacheHits,
    int inFlight,
    boolean breakerOpen,
    @Nullable String trouble) {
  public static final ScreenerStats NONE = new ScreenerStats(0, 0, 0, 0, 0, 0, false);

  /** The figures of a screener with no trouble to report. */
  public ScreenerStats(
      long calls,
      long retries,
      long inputTokens,
      long outputTokens,
      long cacheHits,
      int inFlight,
      boolean breakerOpen) {
    this(calls, retries, inputTokens, outputTokens, cacheHits, inFlight, breakerOpen, null);
  }

  /** Input and output together. */
  public long tokens() {
    return inputTokens + outputTokens;
  }

  public ScreenerStats plus(ScreenerStats other) {
    return new ScreenerStats(
        calls + other.calls,
        retries + other.retries,
        inputTokens + other.inputTokens,
        outputTokens + other.outputTokens,
        cacheHits + other.cacheHits,
        inFlight + other.inFlight,
        breakerOpen || other.breakerOpen,
        trouble != null ? trouble : other.trouble);
  }
}
