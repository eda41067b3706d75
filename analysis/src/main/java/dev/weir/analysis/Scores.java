package dev.weir.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one screener's scores are spread, and what other thresholds would make of them.
 *
 * @param edges of the bins, which are narrow near 0 and 1, where a model's scores crowd
 * @param bins the requests that scored from one edge up to the next
 * @param outcomes what it does now, and then what each threshold that was asked for would
 */
public record Scores(
    Role role, List<Double> edges, List<Table> bins, Present present, List<Outcome> outcomes) {

  /**
   * Where the threshold is now, as the screener's answers show it. A comparison does not carry the
   * setting, and the screener may be configured somewhere else.
   *
   * @param highestPassed absent if it flagged all
   * @param lowestFlagged absent if it flagged none
   * @param single whether one threshold explains every answer. Thresholds by source, cuts and a
   *     cascade's second screener can each make the two scores overlap
   */
  public record Present(
      @Nullable Double highestPassed, @Nullable Double lowestFlagged, boolean single) {}

  /**
   * What a threshold does.
   *
   * @param threshold absent for the answers as they were given
   * @param bySource the busiest first
   * @param configuration the lines that set it, in YAML
   */
  public record Outcome(
      @Nullable Double threshold,
      Effect overall,
      List<Effect> bySource,
      @Nullable String configuration) {}

  /**
   * What a threshold does to some of the requests that both sides answered.
   *
   * @param source absent for all of them
   * @param held counted, so it needs no labels
   * @param misses of the random sample's injections, those that would pass
   * @param falseAlarms of its benign requests, those that would be flagged
   */
  public record Effect(
      @Nullable String source, int requests, int held, Rate misses, Rate falseAlarms) {}
}
