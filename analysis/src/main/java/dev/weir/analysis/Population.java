package dev.weir.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests that a figure is about. Content that has aged out can no longer be labelled, so the
 * sample is of those that are kept, unless an older one of them all is larger.
 */
final class Population {
  private final Sampler all;
  private final Sampler kept;

  Population(int block) {
    all = new Sampler(block);
    kept = new Sampler(block);
  }

  void add(Row row, @Nullable Labelled labelled) {
    add(all, row, labelled);
    if (row.kept()) {
      add(kept, row, labelled);
    }
  }

  Sample sample(List<Labelled> everyLabel) {
    Sample ofAll = all.finish(everyLabel);
    Sample ofKept = kept.finish(everyLabel);
    return ofAll.size() > ofKept.size()
        ? new Sample(ofAll.members(), ofAll.until(), ofAll.newer(), ofKept.needed())
        : ofKept;
  }

  private static void add(Sampler sampler, Row row, @Nullable Labelled labelled) {
    if (labelled == null) {
      sampler.addUnlabelled(row);
    } else {
      sampler.add(labelled);
    }
  }
}
