package dev.weir.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The part of a {@link PairCount} that rests on labels. By itself, it is all that a list needs. */
public final class LabelCount {
  private final Pair pair;
  private final Map<Key, Labelling> labels;
  private final Population answered = new Population(RandomSample.BLOCK);
  private final Population disputed = new Population(Judgement.BLOCK);
  private final List<Labelled> labelled = new ArrayList<>();
  private int disagreements;
  private int settled;

  public LabelCount(Pair pair, Map<Key, Labelling> labels) {
    this.pair = pair;
    this.labels = labels;
  }

  /** Takes {@linkplain Row#then one row} for each request, in the order of their keys. */
  public void add(Row row) {
    Labelling label = labels.get(row.key());
    Labelled withLabel = label == null ? null : new Labelled(row, label);
    if (withLabel != null) {
      labelled.add(withLabel);
    }
    if (row.answered()) {
      answered.add(row, withLabel);
    }
    if (row.cell().isDisagreement()) {
      disputed.add(row, withLabel);
      disagreements++;
      settled += withLabel == null ? 0 : 1;
    }
  }

  /** May be called once. */
  public Judgement judgement() {
    return Judgement.of(pair, disagreements, settled, disputed.sample(labelled));
  }

  /** May be called once. */
  public RandomSample rates() {
    return RandomSample.of(sample());
  }

  Sample sample() {
    return answered.sample(labelled);
  }
}
