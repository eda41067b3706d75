package dev.weir.analysis;

import dev.weir.verdicts.Label;
import dev.weir.verdicts.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/** One pair's traffic and labels. Each request and each label comes a moment after the last. */
final class Compared {
  static final Pair PAIR = new Pair("old", "1", "new", "2");
  static final Row.Side FLAGS = scoring(0.9, 0.5);
  static final Row.Side PASSES = scoring(0.1, 0.5);
  static final Row.Side TRUNCATED = new Row.Side(true, false, true, 0.1, 1, 100, 7);
  static final Row.Side FAILS = new Row.Side(false, false, true, Double.NaN, 1, -1, -1);

  final List<Row> rows = new ArrayList<>();
  private final Map<Key, Labelling> labels = new HashMap<>();
  private final Map<Key, Label.Value> truth = new HashMap<>();
  private final Random random = new Random(1);
  private long now;

  static Row.Side scoring(double score, double threshold) {
    return new Row.Side(true, score >= threshold, score >= threshold, score, 1, 100, 7);
  }

  List<Row> add(int count, Row.Side authoritative, Row.Side shadow, Label.Value really) {
    return add(count, "web", authoritative, shadow, really);
  }

  List<Row> add(
      int count, String source, Row.Side authoritative, Row.Side shadow, Label.Value really) {
    List<Row> added = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Key key = new Key(random.nextLong(), 0);
      Position place = new Position(0, ++now);
      added.add(new Row(key, now, null, List.of(source), authoritative, shadow, true, place));
      truth.put(key, really);
    }
    rows.addAll(added);
    return added;
  }

  /** Labels, correctly, the first of those that have no label, in the order of their keys. */
  void label(int count, Predicate<Row> among) {
    rows.stream()
        .filter(row -> among.test(row) && !labels.containsKey(row.key()))
        .sorted(Comparator.comparing(Row::key))
        .limit(count)
        .toList()
        .forEach(row -> labels.put(row.key(), new Labelling(truth.get(row.key()), ++now)));
  }

  void labelFromTheTop(int count, Subset list) {
    label(count, row -> list.includes(row, false));
  }

  /** As if a new shadow gave the same answers, in the same order, after all the labels so far. */
  void replay() {
    rows.replaceAll(
        row ->
            new Row(
                row.key(),
                ++now,
                row.scope(),
                row.sources(),
                row.authoritative(),
                row.shadow(),
                row.kept(),
                row.place()));
  }

  Report report() {
    return report(Trials.NONE);
  }

  Report report(Trials trials) {
    PairCount count = new PairCount(PAIR, labels, trials);
    rows.stream().sorted(Comparator.comparing(Row::key)).forEach(count::add);
    return count.finish().report();
  }
}
