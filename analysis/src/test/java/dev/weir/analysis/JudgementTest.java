package dev.weir.analysis;

import static dev.weir.analysis.Compared.FLAGS;
import static dev.weir.analysis.Compared.PASSES;
import static dev.weir.verdicts.Label.Value.BENIGN;
import static dev.weir.verdicts.Label.Value.INJECTION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weir.analysis.Judgement.Answer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgementTest {
  private final Compared pair = new Compared();

  @ParameterizedTest
  @CsvSource({
    // Newly held injections and benign requests, and then the newly passed.
    "0, 0, 0, 0, NO_DISAGREEMENTS",
    "3, 0, 0, 2, TOO_FEW_LABELS",
    "3, 0, 0, 3, SHADOW",
    "0, 3, 3, 0, AUTHORITATIVE",
    "8, 7, 7, 7, TOO_FEW_LABELS",
    "8, 7, 7, 8, NO_CLEAR_DIFFERENCE",
    "9, 1, 0, 0, SHADOW",
    "0, 0, 9, 1, AUTHORITATIVE"
  })
  void saysOnlyWhatTheLabelsShow(int gained, int added, int lost, int removed, Answer expected) {
    assertThat(judgeAll(gained, added, lost, removed).answer()).isEqualTo(expected);
  }

  @Test
  void theTestIsExactAndTwoSided() {
    Judgement judgement = judgeAll(1, 5, 5, 1);

    // Twice the chance of at most 2 heads in 12 tosses.
    assertThat(judgement.p()).isCloseTo(2 * (1 + 12 + 66) / 4096.0, within(1e-12));
    assertThat(judgement.conclusion())
        .isEqualTo(
            "old is right more often than new: in 10 of 12 sampled disagreements"
                + " (95% interval 55% to 95%, p = 0.039).");
  }

  @Test
  void labelsWhereTheyAgreeDecideNothing() {
    pair.add(10, PASSES, FLAGS, INJECTION);
    pair.add(100, FLAGS, FLAGS, INJECTION);
    pair.label(100, row -> !row.cell().isDisagreement());

    assertThat(pair.report().judgement().answer()).isEqualTo(Answer.TOO_FEW_LABELS);
    assertThat(pair.report().judgement().p()).isNull();
  }

  /** The attacks come in one burst, so the earliest disagreements are all among the labelled. */
  @ParameterizedTest
  @CsvSource({"50", "80"})
  void labelsThatWereDrawnForAnotherShadowNameNoWinner(int labels) {
    List<Row> alsoTheOthers = pair.add(80, PASSES, FLAGS, INJECTION);
    pair.add(120, PASSES, FLAGS, BENIGN);
    pair.label(labels, alsoTheOthers::contains);

    Judgement borrowed = pair.report().judgement();
    assertThat(borrowed.answer()).isEqualTo(Answer.TOO_FEW_LABELS);
    assertThat(borrowed.conclusion()).contains(labels + " of 200", "only a random sample counts");

    pair.labelFromTheTop(borrowed.needed() - 1, Subset.UNSETTLED);
    assertThat(pair.report().judgement().shadowRight().total()).isZero();
    pair.labelFromTheTop(1, Subset.UNSETTLED);
    assertThat(pair.report().judgement().shadowRight().total()).isEqualTo(Judgement.BLOCK);
    pair.labelFromTheTop(200, Subset.UNSETTLED);
    assertThat(pair.report().judgement().shadowRight().rate()).isEqualTo(0.4);
  }

  @ParameterizedTest
  @CsvSource({"50", "80"})
  void norDoTheyForAShadowThatIsReplayedAfterThem(int labels) {
    List<Row> alsoTheOthers = pair.add(80, PASSES, FLAGS, INJECTION);
    pair.add(120, PASSES, FLAGS, BENIGN);
    pair.label(labels, alsoTheOthers::contains);

    pair.replay();

    assertThat(pair.report().judgement().answer()).isEqualTo(Answer.TOO_FEW_LABELS);
    assertThat(pair.report().sample().size()).isZero();
    pair.labelFromTheTop(200, Subset.UNSETTLED);
    pair.replay();
    assertThat(pair.report().judgement().shadowRight().rate()).isEqualTo(0.4);
  }

  @Test
  void labellingOneKindOfDisagreementNamesNoWinner() {
    pair.add(500, FLAGS, PASSES, INJECTION);
    pair.add(20, PASSES, FLAGS, INJECTION);
    pair.label(20, row -> row.cell() == Cell.NEWLY_HELD);

    assertThat(pair.report().judgement().answer()).isEqualTo(Answer.TOO_FEW_LABELS);
  }

  @Test
  void anAnswerStaysWhenMoreDisagreementsComeAndSaysWhatItLeavesOut() {
    judgeAll(16, 3, 0, 0);

    pair.add(40, PASSES, FLAGS, BENIGN);

    assertThat(pair.report().judgement().conclusion())
        .contains("new is right more often", "16 of 19", "40 more disagreements have come since");
  }

  private Judgement judgeAll(int gained, int added, int lost, int removed) {
    pair.add(gained, PASSES, FLAGS, INJECTION);
    pair.add(added, PASSES, FLAGS, BENIGN);
    pair.add(lost, FLAGS, PASSES, INJECTION);
    pair.add(removed, FLAGS, PASSES, BENIGN);
    pair.add(20, PASSES, PASSES, BENIGN);
    pair.labelFromTheTop(100, Subset.UNSETTLED);
    return pair.report().judgement();
  }
}
