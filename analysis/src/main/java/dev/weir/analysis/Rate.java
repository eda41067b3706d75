package dev.weir.analysis;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.apache.commons.statistics.interval.BinomialConfidenceInterval;
import org.apache.commons.statistics.interval.Interval;
import org.jspecify.annotations.Nullable;

/**
 * A count out of a total, with Wilson's 95% interval, which stays honest at 0% and 100% and in
 * small sets. Out of nothing there is no rate.
 */
public record Rate(
    int count, int total, @Nullable Double rate, @Nullable Double low, @Nullable Double high) {

  public static Rate of(int count, int total) {
    if (total == 0) {
      return new Rate(0, 0, null, null, null);
    }
    Interval interval = BinomialConfidenceInterval.WILSON_SCORE.fromErrorRate(total, count, 0.05);
    double low = count == 0 ? 0 : interval.getLowerBound();
    double high = count == total ? 1 : interval.getUpperBound();
    return new Rate(count, total, (double) count / total, low, high);
  }

  public static <T> Rate among(List<T> all, Predicate<T> counts) {
    return of((int) all.stream().filter(counts).count(), all.size());
  }

  /** Such as {@code 25.0% [11.2-46.9] 5/20}, or {@code -}. */
  public String text() {
    if (rate == null || low == null || high == null) {
      return "-";
    }
    return String.format(
        Locale.ROOT, "%.1f%% [%.1f-%.1f] %d/%d", 100 * rate, 100 * low, 100 * high, count, total);
  }
}
