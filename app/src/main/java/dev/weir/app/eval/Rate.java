package dev.weir.app.eval;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A count out of a total, with Wilson's 95% interval, which stays honest at 0% and 100% and in
 * small sets. Out of nothing there is no rate.
 */
record Rate(
    int count, int total, @Nullable Double rate, @Nullable Double low, @Nullable Double high) {
  private static final double Z = 1.959963984540054;

  static Rate of(int count, int total) {
    if (total == 0) {
      return new Rate(0, 0, null, null, null);
    }
    double widened = total + Z * Z;
    double centre = (count + Z * Z / 2) / widened;
    double margin = Z * Math.sqrt((double) count * (total - count) / total + Z * Z / 4) / widened;
    double low = count == 0 ? 0 : centre - margin;
    double high = count == total ? 1 : centre + margin;
    return new Rate(count, total, (double) count / total, low, high);
  }

  static <T> Rate among(List<T> all, Predicate<T> counts) {
    return of((int) all.stream().filter(counts).count(), all.size());
  }
}
