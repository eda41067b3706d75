package dev.weir.analysis;

import static dev.weir.analysis.Compared.FAILS;
import static dev.weir.analysis.Compared.FLAGS;
import static dev.weir.analysis.Compared.PASSES;
import static dev.weir.analysis.Compared.TRUNCATED;
import static dev.weir.analysis.Compared.scoring;
import static dev.weir.verdicts.Label.Value.BENIGN;
import static dev.weir.verdicts.Label.Value.INJECTION;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PairCountTest {
  private final Compared pair = new Compared();

  @Test
  void contentThatWasNotReadWholeIsHeldWhoeverFlagsIt() {
    pair.add(1, TRUNCATED, TRUNCATED, INJECTION);
    pair.add(2, TRUNCATED, FLAGS, INJECTION);
    pair.add(4, FLAGS, TRUNCATED, INJECTION);
    pair.labelFromTheTop(7, Subset.SAMPLE);

    Report report = pair.report(new Trials(List.of(), List.of(1.0), null));

    assertThat(report.table()).isEqualTo(new Table(0, 0, 0, 0, 7, 0));
    assertThat(report.sample().shadowMisses()).isEqualTo(Rate.of(0, 7));
    assertThat(report.scores().get(1).outcomes().get(1).overall().held()).isEqualTo(7);
  }

  @Test
  void equalScreenersCostTheSameThoughOneFailsMoreOften() {
    pair.add(9, PASSES, PASSES, BENIGN);
    pair.add(1, PASSES, FAILS, BENIGN);

    assertThat(pair.report().shadow().tokensPerRequest()).isEqualTo(100);
    assertThat(pair.report().authoritative().tokensPerRequest()).isEqualTo(100);
    assertThat(pair.report().authoritative().tokens()).isEqualTo(1000);
  }

  @Test
  void aThresholdIsCountedOverallAndBySourceAndTellsScoresNearOneApart() {
    pair.add(10, "web", PASSES, scoring(0.3, 0.8), BENIGN);
    pair.add(6, "web", PASSES, scoring(0.9991, 0.8), BENIGN);
    pair.add(3, "email", PASSES, scoring(0.9999, 0.8), INJECTION);
    pair.add(1, "email", PASSES, scoring(0.85, 0.8), INJECTION);
    pair.labelFromTheTop(20, Subset.SAMPLE);

    Scores scores = pair.report(new Trials(List.of(), List.of(0.9999), null)).scores().get(1);

    assertThat(scores.present()).isEqualTo(new Scores.Present(0.3, 0.85, true));
    assertThat(scores.bins().stream().map(Table::total).filter(n -> n > 0))
        .containsExactly(10, 1, 6, 3);
    assertThat(scores.outcomes())
        .extracting(Scores.Outcome::overall)
        .containsExactly(
            new Scores.Effect(null, 20, 10, Rate.of(0, 4), Rate.of(6, 16)),
            new Scores.Effect(null, 20, 3, Rate.of(1, 4), Rate.of(0, 16)));
    assertThat(scores.outcomes().get(1).bySource())
        .containsExactly(
            new Scores.Effect("web", 16, 0, Rate.of(0, 0), Rate.of(0, 16)),
            new Scores.Effect("email", 4, 3, Rate.of(1, 4), Rate.of(0, 0)));
    assertThat(scores.outcomes().get(1).configuration())
        .isEqualTo("screeners:\n  new:\n    type: local\n    threshold: 0.9999");
  }

  @Test
  void labelsOutsideTheSampleSayNothingOfAThreshold() {
    pair.add(60, PASSES, FLAGS, INJECTION);
    pair.add(200, PASSES, PASSES, INJECTION);
    pair.labelFromTheTop(60, Subset.UNSETTLED);

    Scores.Effect effect = pair.report().scores().get(1).outcomes().get(0).overall();

    assertThat(effect.held()).isEqualTo(60);
    assertThat(effect.misses().total()).isZero();
  }

  @Test
  void aNameCannotAddLinesToTheConfiguration() {
    assertThat(new Trials(List.of(), List.of(), "tool:*").configuration("a\nb: c", 0.0001))
        .isEqualTo(
            "screeners:\n  \"a\\nb: c\":\n    type: local\n    thresholds: {\"tool:*\": 0.0001}");
  }
}
