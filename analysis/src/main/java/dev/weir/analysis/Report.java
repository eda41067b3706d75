package dev.weir.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one pair.
 *
 * @param truncated content that was not read whole, and so is held whether it is flagged or not
 * @param bySource a request with several sources counts under each
 * @param scores for each screener that gives any
 */
public record Report(
    Side authoritative,
    Side shadow,
    int requests,
    int agree,
    int disagree,
    int unavailable,
    Rate agreement,
    Table table,
    int truncated,
    List<Group> bySource,
    List<Group> byScope,
    Judgement judgement,
    RandomSample sample,
    List<Scores> scores) {

  /**
   * One screener.
   *
   * @param unanswered requests to which it gave no valid answer
   * @param latencyMs over the requests that both answered, if there are any
   * @param tokens absent unless it counts them
   * @param inputTokens absent, like {@code outputTokens}, unless all were counted apart
   * @param tokensPerRequest over the requests that both answered
   */
  public record Side(
      String screener,
      String version,
      int unanswered,
      @Nullable Latency latencyMs,
      @Nullable Long tokens,
      @Nullable Long inputTokens,
      @Nullable Long outputTokens,
      @Nullable Double tokensPerRequest) {}

  /** Percentiles, by nearest rank. */
  public record Latency(int p50, int p95, int p99) {}

  /**
   * The requests of one source or scope.
   *
   * @param name absent for the requests with no scope
   */
  public record Group(@Nullable String name, Table table) {}
}
