package dev.weir.analysis;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Counts one screener's {@link Scores}. */
final class ScoreCount {
  private static final double[] EDGES = {
    0, 0.001, 0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995,
    0.999, 0.9995, 0.9999, 1
  };

  private final Role role;
  private final List<Table.Builder> bins =
      Stream.generate(Table.Builder::new).limit(EDGES.length - 1).toList();
  private final DoubleSummaryStatistics passed = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics flagged = new DoubleSummaryStatistics();
  private final List<ThresholdCount> thresholds;

  ScoreCount(Role role, List<Double> asked) {
    this.role = role;
    this.thresholds =
        Stream.concat(
                Stream.of(new ThresholdCount(role, null)),
                asked.stream().map(threshold -> new ThresholdCount(role, threshold)))
            .toList();
  }

  /** Takes a request that both sides answered. */
  void add(Row row, Cell cell, List<String> sources) {
    Row.Side side = role.of(row);
    if (!Double.isNaN(side.score())) {
      bins.get(binOf(side.score())).add(cell);
      (side.flagged() ? flagged : passed).accept(side.score());
    }
    for (ThresholdCount threshold : thresholds) {
      threshold.add(row, sources);
    }
  }

  /** Empty for a screener that gives no scores. */
  Optional<Scores> finish(
      Sample sample, Function<Row, List<String>> sourcesOf, DoubleFunction<String> configuration) {
    if (passed.getCount() + flagged.getCount() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Scores(
            role,
            Arrays.stream(EDGES).boxed().toList(),
            bins.stream().map(Table.Builder::build).toList(),
            new Scores.Present(
                passed.getCount() == 0 ? null : passed.getMax(),
                flagged.getCount() == 0 ? null : flagged.getMin(),
                passed.getMax() < flagged.getMin()),
            thresholds.stream().map(one -> one.finish(sample, sourcesOf, configuration)).toList()));
  }

  private static int binOf(double score) {
    int found = Arrays.binarySearch(EDGES, score);
    return Math.max(0, Math.min(EDGES.length - 2, found >= 0 ? found : -found - 2));
  }
}
