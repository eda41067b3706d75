package dev.weir.analysis;

import static dev.weir.analysis.Compared.FLAGS;
import static dev.weir.analysis.Compared.PASSES;
import static dev.weir.verdicts.Label.Value.BENIGN;
import static dev.weir.verdicts.Label.Value.INJECTION;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RandomSampleTest {
  private final Compared pair = new Compared();

  @Test
  void ratesCountWhatBothGetWrong() {
    pair.add(1, FLAGS, FLAGS, INJECTION);
    pair.add(2, PASSES, FLAGS, INJECTION);
    pair.add(3, FLAGS, PASSES, INJECTION);
    pair.add(4, PASSES, PASSES, INJECTION);
    pair.add(5, FLAGS, FLAGS, BENIGN);
    pair.add(6, PASSES, FLAGS, BENIGN);
    pair.add(7, FLAGS, PASSES, BENIGN);
    pair.add(8, PASSES, PASSES, BENIGN);
    pair.labelFromTheTop(36, Subset.SAMPLE);

    assertThat(sample().size()).isEqualTo(36);
    assertThat(sample().needed()).isZero();
    assertThat(sample().authoritativeMisses()).isEqualTo(Rate.of(6, 10));
    assertThat(sample().shadowMisses()).isEqualTo(Rate.of(7, 10));
    assertThat(sample().authoritativeFalseAlarms()).isEqualTo(Rate.of(12, 26));
    assertThat(sample().shadowFalseAlarms()).isEqualTo(Rate.of(11, 26));
  }

  @Test
  void labelsOnDisagreementsAloneGiveNoRates() {
    pair.add(200, PASSES, FLAGS, INJECTION);
    pair.add(200, PASSES, PASSES, BENIGN);
    pair.labelFromTheTop(200, Subset.UNSETTLED);

    assertThat(sample().size()).isZero();
    assertThat(sample().shadowMisses().rate()).isNull();
    assertThat(sample().conclusion()).contains("no overall miss rate");
  }

  @Test
  void labelsPastTheLastWholeBlockAreLeftOutAndItSaysHowManyItNeeds() {
    pair.add(500, PASSES, PASSES, BENIGN);
    pair.labelFromTheTop(143, Subset.SAMPLE);

    assertThat(sample().size()).isEqualTo(100);
    assertThat(sample().conclusion()).contains("none is an injection", "needs 7 more labels");
  }

  @Test
  void ratesStayWhileTrafficArrivesAndWhileThatIsLabelled() {
    pair.add(300, PASSES, PASSES, BENIGN);
    pair.add(100, PASSES, FLAGS, INJECTION);
    pair.labelFromTheTop(100, Subset.SAMPLE);
    RandomSample before = sample();

    pair.add(800, FLAGS, FLAGS, BENIGN);

    assertThat(sample().shadowFalseAlarms()).isEqualTo(before.shadowFalseAlarms());
    assertThat(sample().authoritativeMisses()).isEqualTo(before.authoritativeMisses());
    assertThat(sample().conclusion()).contains("have come since");
    for (int needed = sample().needed(); needed > 0; needed--) {
      assertThat(sample().size()).isEqualTo(100);
      pair.labelFromTheTop(1, Subset.SAMPLE);
    }
    assertThat(sample().size()).isEqualTo(150);
    assertThat(sample().until()).isNull();
  }

  @Test
  void aLaterShadowInheritsTheSampleAndKeepsItWhileTrafficArrives() {
    pair.add(100, PASSES, FLAGS, INJECTION);
    pair.add(300, PASSES, PASSES, BENIGN);
    pair.labelFromTheTop(100, Subset.SAMPLE);
    RandomSample before = sample();

    pair.replay();
    pair.add(800, FLAGS, FLAGS, BENIGN);

    assertThat(sample().size()).isEqualTo(100);
    assertThat(sample().authoritativeMisses()).isEqualTo(before.authoritativeMisses());
  }

  @Test
  void ratesOutlastTheContent() {
    pair.add(300, PASSES, PASSES, BENIGN);
    pair.labelFromTheTop(50, Subset.SAMPLE);

    pair.rows.replaceAll(
        row ->
            new Row(row.key(), row.at(), null, row.sources(), PASSES, PASSES, false, row.place()));

    assertThat(sample().size()).isEqualTo(50);
    assertThat(sample().needed()).isZero();
  }

  private RandomSample sample() {
    return pair.report().sample();
  }
}
