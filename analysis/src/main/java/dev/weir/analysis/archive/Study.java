package dev.weir.analysis.archive;

import dev.weir.analysis.Pair;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The requests that one pair of screeners both saw. */
public final class Study {
  /** The requests that an analyst may want to see. */
  public enum Subset {
    DISAGREEMENTS(row -> row.cell().isDisagreement()),
    /** Those to label next, so that the random sample grows. */
    SAMPLE(row -> row.canBeDrawn() && row.label() == null),
    LABELLED(row -> row.label() != null),
    /** Disagreements that have a label. */
    SETTLED(row -> row.cell().isDisagreement() && row.label() != null),
    UNAVAILABLE(row -> !row.answered());

    @SuppressWarnings("ImmutableEnumChecker") // Each is a lambda with no state.
    private final Predicate<Row> includes;

    Subset(Predicate<Row> includes) {
      this.includes = includes;
    }
  }

  private final Pair pair;
  private final List<Row> rows;
  private final Lookup lookup;
  private final Report report;
  private final List<Key> sampled;

  /**
   * @param rows in the order of their keys
   */
  Study(Pair pair, List<Row> rows, Lookup lookup) {
    this.pair = pair;
    this.rows = rows;
    this.lookup = lookup;
    report = Report.of(pair, rows);
    sampled =
        rows.stream().filter(Row::canBeDrawn).limit(report.sample().size()).map(Row::key).toList();
  }

  public Pair pair() {
    return pair;
  }

  public Report report() {
    return report;
  }

  public int count(Subset subset) {
    return (int) rows.stream().filter(subset.includes).count();
  }

  /**
   * Reads each case from Kafka as the stream gets to it. Those that await a label come first, in
   * the shuffled order of their keys, so that labelling from the top favours neither screener.
   */
  public Stream<Case> cases(Subset subset, long limit) {
    return rows.stream()
        .filter(subset.includes)
        .sorted(Comparator.comparing((Row row) -> !row.kept()).thenComparing(r -> r.label() != null))
        .limit(limit)
        .map(row -> lookup.caseOf(row, Collections.binarySearch(sampled, row.key()) >= 0));
  }
}
