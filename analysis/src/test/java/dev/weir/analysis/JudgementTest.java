package dev.weir.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weir.analysis.Judgement.Answer;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgementTest {
  private static final Pair PAIR = new Pair("old", "1", "new", "2");

  @ParameterizedTest
  @CsvSource({
    // held, passed; then the labels: held injection, held benign, passed injection, passed benign
    "0,   0,   0,  0,  0,  0,  NO_DISAGREEMENTS",
    "40,  40,  0,  0,  0,  0,  TOO_FEW_LABELS",
    "40,  40,  3,  0,  0,  2,  TOO_FEW_LABELS",
    "40,  40,  3,  0,  0,  3,  SHADOW",
    "40,  40,  0,  3,  3,  0,  AUTHORITATIVE",
    "40,  40,  8,  7,  7,  7,  TOO_FEW_LABELS",
    "40,  40,  8,  7,  7,  8,  NO_CLEAR_DIFFERENCE",
    "40,  0,   9,  1,  0,  0,  SHADOW",
    "0,   40,  0,  0,  9,  1,  AUTHORITATIVE",
    "20,  500, 20, 0,  0,  0,  LOPSIDED_LABELS",
    "20,  500, 20, 0,  4,  1,  LOPSIDED_LABELS",
    "40,  500, 20, 20, 0,  0,  LOPSIDED_LABELS",
    "20,  500, 20, 0,  2,  38, SHADOW"
  })
  void saysOnlyWhatTheLabelsShow(
      int held, int passed, int gained, int added, int lost, int removed, Answer expected) {
    assertThat(judge(held, passed, gained, added, lost, removed).answer()).isEqualTo(expected);
  }

  @Test
  void theTestIsExactAndTwoSided() {
    Judgement judgement = judge(6, 6, 1, 5, 5, 1);

    // Twice the chance of at most 2 heads in 12 tosses.
    assertThat(judgement.p()).isCloseTo(2 * (1 + 12 + 66) / 4096.0, within(1e-12));
    assertThat(judgement.conclusion())
        .isEqualTo(
            "old is right more often than new: in 10 of 12 labelled disagreements"
                + " (95% interval 55% to 95%, p = 0.039).");
  }

  @Test
  void labelsWhereTheyAgreeDecideNothing() {
    Table agreed = new Table(500, 0, 0, 500, 9);

    Judgement judgement = Judgement.of(PAIR, new Table(1000, 5, 5, 1000, 18), agreed, agreed);

    assertThat(judgement.answer()).isEqualTo(Answer.TOO_FEW_LABELS);
    assertThat(judgement.p()).isNull();
  }

  @Test
  void equalScreenersGetAWinnerInAtMostOneStudyOfTwenty() {
    Random random = new Random(1);
    int winners = 0;
    for (int study = 0; study < 2000; study++) {
      int[] labels = new int[4];
      random.ints(60, 0, 4).forEach(kind -> labels[kind]++);
      Answer answer = judge(300, 300, labels[0], labels[1], labels[2], labels[3]).answer();
      winners += answer == Answer.SHADOW || answer == Answer.AUTHORITATIVE ? 1 : 0;
    }
    assertThat(winners).isBetween(20, 100);
  }

  private static Judgement judge(
      int held, int passed, int gained, int added, int lost, int removed) {
    return Judgement.of(
        PAIR,
        new Table(10, held, passed, 1000, 0),
        new Table(0, gained, lost, 0, 0),
        new Table(0, added, removed, 0, 0));
  }
}
