package dev.weir.analysis.archive;

import dev.weir.analysis.Key;
import dev.weir.analysis.Labelling;
import dev.weir.analysis.Pair;
import dev.weir.analysis.PairCount;
import dev.weir.analysis.Report;
import dev.weir.analysis.Row;
import dev.weir.analysis.Subset;
import dev.weir.analysis.Trials;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Position;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The requests that one pair of screeners both saw. */
public final class Study {
  private final Pair pair;
  private final List<Row> rows;
  private final List<Key> keys;
  private final Map<Key, Labelling> labels;
  private final CaseLookup lookup;
  private final PairCount.Result counted;

  /**
   * @param rows in the order of their keys
   */
  Study(Pair pair, List<Row> rows, Map<Key, Labelling> labels, Trials trials, CaseLookup lookup) {
    this.pair = pair;
    this.rows = rows;
    this.keys = rows.stream().map(Row::key).toList();
    this.labels = labels;
    this.lookup = lookup;
    PairCount count = new PairCount(pair, labels, trials);
    rows.forEach(count::add);
    this.counted = count.finish();
  }

  public Pair pair() {
    return pair;
  }

  public Report report() {
    return counted.report();
  }

  public int count(Subset subset) {
    return (int) rowsOf(subset).count();
  }

  /**
   * Reads each case from Kafka as the stream gets to it. Those that await a label come first, in
   * the shuffled order of their keys, so that labelling from the top makes a random sample.
   */
  public Stream<Case> cases(Subset subset, long limit) {
    return rowsOf(subset)
        .sorted(
            Comparator.comparing((Row row) -> !row.kept())
                .thenComparing(row -> labels.containsKey(row.key())))
        .limit(limit)
        .map(row -> lookup.caseOf(row.place(), labelOf(row), isSampled(row)));
  }

  /** The case without its content, if the comparison at that place is one that was counted. */
  Optional<Case> countedAt(Comparison comparison, Position place) {
    int found = Collections.binarySearch(keys, Key.of(comparison));
    return Optional.ofNullable(found < 0 ? null : rows.get(found))
        .filter(row -> row.place().equals(place))
        .map(row -> new Case(comparison, labelOf(row), isSampled(row), null));
  }

  private Stream<Row> rowsOf(Subset subset) {
    return rows.stream().filter(row -> subset.includes(row, labels.containsKey(row.key())));
  }

  private Label.@Nullable Value labelOf(Row row) {
    Labelling label = labels.get(row.key());
    return label == null ? null : label.value();
  }

  private boolean isSampled(Row row) {
    return counted.sampled().contains(row.key());
  }
}
