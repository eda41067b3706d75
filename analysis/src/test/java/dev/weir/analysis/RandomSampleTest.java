package dev.weir.analysis;

import static dev.weir.verdicts.Label.Value.BENIGN;
import static dev.weir.verdicts.Label.Value.INJECTION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.analysis.RandomSample.Draw;
import dev.weir.verdicts.Label;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RandomSampleTest {
  private final List<Draw> draws = new ArrayList<>();

  @Test
  void ratesCountWhatBothGetWrong() {
    add(1, Cell.BOTH_FLAG, INJECTION);
    add(2, Cell.NEWLY_HELD, INJECTION);
    add(3, Cell.NEWLY_PASSED, INJECTION);
    add(4, Cell.NEITHER_FLAGS, INJECTION);
    add(5, Cell.BOTH_FLAG, BENIGN);
    add(6, Cell.NEWLY_HELD, BENIGN);
    add(7, Cell.NEWLY_PASSED, BENIGN);
    add(8, Cell.NEITHER_FLAGS, BENIGN);

    RandomSample sample = RandomSample.of(draws.iterator());

    assertThat(sample.size()).isEqualTo(36);
    assertThat(sample.authoritativeMisses()).isEqualTo(Rate.of(6, 10));
    assertThat(sample.shadowMisses()).isEqualTo(Rate.of(7, 10));
    assertThat(sample.authoritativeFalseAlarms()).isEqualTo(Rate.of(12, 26));
    assertThat(sample.shadowFalseAlarms()).isEqualTo(Rate.of(11, 26));
  }

  @Test
  void labelsOnDisagreementsAloneGiveNoRates() {
    add(3, Cell.NEWLY_HELD, INJECTION);
    add(1, Cell.NEITHER_FLAGS, null);
    add(200, Cell.NEWLY_HELD, INJECTION);

    RandomSample sample = RandomSample.of(draws.iterator());

    assertThat(sample.size()).isZero();
    assertThat(sample.shadowMisses().rate()).isNull();
    assertThat(sample.conclusion()).contains("no overall miss rate");
  }

  @Test
  void labelsPastTheLastWholeBlockAreLeftOut() {
    add(100, Cell.NEITHER_FLAGS, BENIGN);
    add(49, Cell.NEWLY_HELD, INJECTION);
    add(1, Cell.NEITHER_FLAGS, null);

    RandomSample sample = RandomSample.of(draws.iterator());

    assertThat(sample.size()).isEqualTo(100);
    assertThat(sample.conclusion()).contains("none is an injection");
  }

  private void add(int count, Cell cell, Label.Value label) {
    draws.addAll(Collections.nCopies(count, new Draw(cell, label)));
  }
}
