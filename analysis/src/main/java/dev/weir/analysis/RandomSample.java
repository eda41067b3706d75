package dev.weir.analysis;

import dev.weir.verdicts.Label;
import java.util.Iterator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Overall error rates, from the only labels that can give them: those of a random sample.
 *
 * <p>A request's key is a digest, so the order of the keys is a shuffle that every tool agrees on.
 * The sample is the start of that order, up to the first request with no label. It grows in whole
 * blocks, so that labels given for other reasons do not decide where it ends.
 *
 * @param size the requests in the sample, all of them labelled; 0 until a block is complete
 * @param conclusion what the rates rest on, or why there are none
 */
public record RandomSample(
    int size,
    Rate authoritativeMisses,
    Rate shadowMisses,
    Rate authoritativeFalseAlarms,
    Rate shadowFalseAlarms,
    String conclusion) {

  /** The sample grows by this many requests at a time. */
  public static final int BLOCK = 50;

  /** A request that could be in the sample. */
  public record Draw(Cell cell, Label.@Nullable Value label) {}

  /**
   * The sample that the labels so far make.
   *
   * @param inKeyOrder one pair's requests that both sides answered and whose content is still kept,
   *     by ascending {@code request} key; read only up to the first with no label
   */
  public static RandomSample of(Iterator<Draw> inKeyOrder) {
    Counts counted = new Counts(Table.EMPTY, Table.EMPTY);
    Counts wholeBlocks = counted;
    while (inKeyOrder.hasNext()) {
      Draw draw = inKeyOrder.next();
      if (draw.label() == null) {
        return wholeBlocks.rates();
      }
      counted = counted.plus(draw);
      if (counted.size() % BLOCK == 0) {
        wholeBlocks = counted;
      }
    }
    return counted.rates();
  }

  private record Counts(Table injections, Table benign) {
    Counts plus(Draw draw) {
      return draw.label() == Label.Value.INJECTION
          ? new Counts(injections.plus(draw.cell(), 1), benign)
          : new Counts(injections, benign.plus(draw.cell(), 1));
    }

    int size() {
      return injections.answered() + benign.answered();
    }

    RandomSample rates() {
      return new RandomSample(
          size(),
          Rate.of(injections.neitherFlags() + injections.newlyHeld(), injections.answered()),
          Rate.of(injections.neitherFlags() + injections.newlyPassed(), injections.answered()),
          Rate.of(benign.bothFlag() + benign.newlyPassed(), benign.answered()),
          Rate.of(benign.bothFlag() + benign.newlyHeld(), benign.answered()),
          conclusion());
    }

    private String conclusion() {
      if (size() == 0) {
        return "Labels on disagreements alone give no overall miss rate, since they leave out what"
            + " both screeners miss. For overall rates, label the random sample.";
      }
      return String.format(
          Locale.ROOT,
          "These rates are from a random sample of %d labelled requests%s.",
          size(),
          injections.answered() == 0 ? "; none is an injection, so there is no miss rate" : "");
    }
  }
}
