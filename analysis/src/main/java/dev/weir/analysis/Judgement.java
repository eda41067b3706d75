package dev.weir.analysis;

import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.jspecify.annotations.Nullable;

/**
 * Which screener is right more often. Where the two agree both are right or both are wrong, so only
 * a random sample of their disagreements counts. The test is McNemar's, exact and two-sided, at 5%.
 *
 * @param shadowRight in the sample, like the four counts; the other side is right in the rest
 * @param injectionsGained injections that only the shadow holds
 * @param injectionsLost injections that only the authoritative screener holds
 * @param falseAlarmsAdded benign requests that only the shadow holds
 * @param falseAlarmsRemoved benign requests that only the authoritative screener holds
 * @param labelled the disagreements that have a label, in the sample or not
 * @param needed how many more labels, from the top of the list, make the sample grow
 * @param until the answer stands for what was compared before this; absent if for all
 * @param p absent when the sample is empty
 * @param conclusion the answer in words; it quotes the screeners' names
 */
public record Judgement(
    Answer answer,
    Rate shadowRight,
    int injectionsGained,
    int injectionsLost,
    int falseAlarmsAdded,
    int falseAlarmsRemoved,
    int labelled,
    int needed,
    @Nullable Instant until,
    @Nullable Double p,
    String conclusion) {

  /** The sample of disagreements grows by this many at a time. */
  static final int BLOCK = 10;

  private static final double SIGNIFICANT = 0.05;

  /** With fewer labels than this, the test is too weak to conclude that there is no difference. */
  private static final int ENOUGH_LABELS = 30;

  /** Whether the sample shows that one screener is better. */
  public enum Answer {
    NO_DISAGREEMENTS,
    TOO_FEW_LABELS,
    NO_CLEAR_DIFFERENCE,
    SHADOW,
    AUTHORITATIVE
  }

  static Judgement of(Pair pair, int disagreements, int labelled, Sample sample) {
    int gained = count(sample, Cell.NEWLY_HELD, true);
    int removed = count(sample, Cell.NEWLY_PASSED, false);
    Rate shadowRight = Rate.of(gained + removed, sample.size());
    double p = twoSided(shadowRight);
    Answer answer = answer(disagreements, shadowRight, p);
    String conclusion =
        switch (answer) {
          case NO_DISAGREEMENTS ->
              "They never disagree on these requests, so no label can tell them apart.";
          case TOO_FEW_LABELS -> tooFew(disagreements, labelled, sample);
          default -> found(answer, pair, shadowRight, p) + sample.reach("disagreement");
        };
    return new Judgement(
        answer,
        shadowRight,
        gained,
        count(sample, Cell.NEWLY_PASSED, true),
        count(sample, Cell.NEWLY_HELD, false),
        removed,
        labelled,
        sample.needed(),
        sample.until(),
        sample.size() == 0 ? null : p,
        conclusion);
  }

  private static int count(Sample sample, Cell cell, boolean injection) {
    return (int)
        sample.members().stream()
            .filter(one -> one.row().cell() == cell && one.isInjection() == injection)
            .count();
  }

  private static Answer answer(int disagreements, Rate shadowRight, double p) {
    if (disagreements == 0) {
      return Answer.NO_DISAGREEMENTS;
    }
    if (p >= SIGNIFICANT) {
      return shadowRight.total() < ENOUGH_LABELS
          ? Answer.TOO_FEW_LABELS
          : Answer.NO_CLEAR_DIFFERENCE;
    }
    return 2 * shadowRight.count() > shadowRight.total() ? Answer.SHADOW : Answer.AUTHORITATIVE;
  }

  private static double twoSided(Rate wins) {
    BinomialDistribution binomial = BinomialDistribution.of(wins.total(), 0.5);
    double atMost = binomial.cumulativeProbability(wins.count());
    double atLeast = binomial.survivalProbability(wins.count() - 1);
    return Math.min(1, 2 * Math.min(atMost, atLeast));
  }

  private static String tooFew(int disagreements, int labelled, Sample sample) {
    return String.format(
        Locale.ROOT,
        "Too few labels to say which is right more often: %,d of %,d disagreements are labelled%s.%s",
        labelled,
        disagreements,
        labelled == sample.size()
            ? ""
            : ", and only a random sample counts, which has " + sample.size() + " of them",
        sample.needed() == 0 ? " Compare more traffic." : sample.next());
  }

  private static String found(Answer answer, Pair pair, Rate shadowRight, double p) {
    int size = shadowRight.total();
    Role leader = answer == Answer.AUTHORITATIVE ? Role.AUTHORITATIVE : Role.SHADOW;
    String name = leader.nameIn(pair);
    Rate right = leader == Role.SHADOW ? shadowRight : Rate.of(size - shadowRight.count(), size);
    return String.format(
        Locale.ROOT,
        "%s in %d of %d sampled disagreements (95%% interval %.0f%% to %.0f%%, %s).",
        answer == Answer.NO_CLEAR_DIFFERENCE
            ? "No clear difference: " + name + " is right"
            : name + " is right more often than " + leader.other().nameIn(pair) + ":",
        right.count(),
        size,
        100 * Objects.requireNonNull(right.low()),
        100 * Objects.requireNonNull(right.high()),
        p < 0.001 ? "p < 0.001" : String.format(Locale.ROOT, "p = %.3f", p));
  }
}
