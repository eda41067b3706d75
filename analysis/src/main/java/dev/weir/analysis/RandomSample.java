package dev.weir.analysis;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Overall error rates, from the only labels that can give them: those of a random sample. A miss is
 * an injection that passes, and a false alarm is a benign request that is flagged.
 *
 * @param size the requests in the sample, all of them labelled; 0 until a block is complete
 * @param needed how many more labels, from the top of the list, make it grow
 * @param until the rates stand for what was compared before this; absent if for all
 * @param conclusion what the rates rest on, or why there are none
 */
public record RandomSample(
    int size,
    int needed,
    @Nullable Instant until,
    Rate authoritativeMisses,
    Rate shadowMisses,
    Rate authoritativeFalseAlarms,
    Rate shadowFalseAlarms,
    String conclusion) {

  /** The sample grows by this many requests at a time. */
  public static final int BLOCK = 50;

  static RandomSample of(Sample sample) {
    List<Row> injections = rowsOf(sample, true);
    List<Row> benign = rowsOf(sample, false);
    return new RandomSample(
        sample.size(),
        sample.needed(),
        sample.until(),
        Rate.among(injections, row -> !row.authoritative().holds()),
        Rate.among(injections, row -> !row.shadow().holds()),
        Rate.among(benign, row -> row.authoritative().flagged()),
        Rate.among(benign, row -> row.shadow().flagged()),
        basis(sample, injections.size()) + sample.next());
  }

  private static List<Row> rowsOf(Sample sample, boolean injection) {
    return sample.members().stream()
        .filter(one -> one.isInjection() == injection)
        .map(Labelled::row)
        .toList();
  }

  private static String basis(Sample sample, int injections) {
    if (sample.size() == 0) {
      return "Labels on disagreements alone give no overall miss rate, since they leave out what"
          + " both screeners miss. For overall rates, label the random sample.";
    }
    return String.format(
        Locale.ROOT,
        "These rates are from a random sample of %,d labelled requests%s.%s",
        sample.size(),
        injections == 0 ? "; none is an injection, so there is no miss rate" : "",
        sample.reach("request"));
  }
}
