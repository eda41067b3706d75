package dev.weir.analysis;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Counts one screener's time and tokens. A request that either side failed on is left out of what
 * is compared, or the side that failed more often would look the cheaper.
 */
final class Costs {
  private final IntStream.Builder millis = IntStream.builder();
  private int unanswered;
  private boolean countsTokens;
  private boolean countsApart = true;
  private long tokens;
  private long outputTokens;
  private long tokensWhereBothAnswered;

  void add(Row.Side side, boolean bothAnswered) {
    unanswered += side.answered() ? 0 : 1;
    if (bothAnswered) {
      millis.add(side.millis());
    }
    if (side.tokens() >= 0) {
      countsTokens = true;
      countsApart &= side.outputTokens() >= 0;
      tokens += side.tokens();
      outputTokens += side.outputTokens();
      tokensWhereBothAnswered += bothAnswered ? side.tokens() : 0;
    }
  }

  Report.Side finish(String screener, String version) {
    int[] sorted = millis.build().toArray();
    Arrays.sort(sorted);
    boolean any = sorted.length > 0;
    boolean apart = countsTokens && countsApart;
    return new Report.Side(
        screener,
        version,
        unanswered,
        any ? new Report.Latency(at(sorted, 50), at(sorted, 95), at(sorted, 99)) : null,
        countsTokens ? tokens : null,
        apart ? tokens - outputTokens : null,
        apart ? outputTokens : null,
        countsTokens && any ? (double) tokensWhereBothAnswered / sorted.length : null);
  }

  private static int at(int[] sorted, long percent) {
    return sorted[(int) ((sorted.length * percent - 1) / 100)];
  }
}
