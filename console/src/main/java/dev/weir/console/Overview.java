package dev.weir.console;

import dev.weir.server.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Counts verdicts over time and by reason. */
record Overview(Index index) {
  private static final List<Integer> STEP_MINUTES = List.of(1, 5, 30, 180, 720, 1_440, 10_080);
  private static final int MAX_STEPS = 72;
  private static final Duration LONGEST = Duration.ofDays(367);

  /** These keep the cost from growing with traffic, but know no source and no part of a minute. */
  private static final String FROM_TALLIES =
      """
      SELECT (minute - :first) / :step AS step, kind, decision, nullif(reason, '') AS reason,
        sum(count) AS count
      FROM tallies WHERE minute >= :from AND minute < :until AND {visible} GROUP BY 1, 2, 3, 4""";

  private static final String FROM_ENTRIES =
      """
      SELECT (at / 60000 - :first) / :step AS step, kind, decision, reason, count(*) AS count
      FROM entries WHERE {selected} GROUP BY 1, 2, 3, 4""";

  /**
   * @param from the start of the first step
   * @param waiting in these scopes, whatever its source or age
   */
  record Figures(
      Instant from,
      int steps,
      int stepMinutes,
      List<Count> counts,
      long waiting,
      @Nullable Latency latency) {}

  record Count(int step, String kind, String decision, @Nullable String reason, long count) {}

  /** The time spent screening, over the latest verdicts. */
  record Latency(int verdicts, long medianMs, long p95Ms) {}

  /** With no start, the period is a day long. */
  Figures of(Filter asked) {
    Instant nextMinute = Instant.now().truncatedTo(ChronoUnit.MINUTES).plusSeconds(60);
    Instant until = Objects.requireNonNullElse(asked.until(), nextMinute);
    Instant from = Objects.requireNonNullElse(asked.from(), until.minus(Duration.ofDays(1)));
    if (!from.isBefore(until) || Duration.between(from, until).compareTo(LONGEST) > 0) {
      throw new Refusal(400, "the overview's period must have begun, and be at most a year long");
    }
    Filter filter = asked.during(from, until);
    long minutes = Duration.between(from, until).toMinutes();
    int step =
        STEP_MINUTES.stream()
            .filter(length -> minutes <= (long) length * MAX_STEPS)
            .findFirst()
            .orElseThrow();
    long first = minuteOf(from) / step * step;
    int steps = (int) ((minuteOf(until.minusMillis(1)) - first) / step + 1);
    return index.read(
        db ->
            new Figures(
                Instant.ofEpochSecond(first * 60),
                steps,
                step,
                counts(db, filter, from, until)
                    .bind("first", first)
                    .bind("step", step)
                    .map(ConstructorMapper.of(Count.class))
                    .list(),
                ReviewQueue.waiting(db, filter.scopeFilter()),
                latency(db, filter)));
  }

  /** The scopes that have had traffic. */
  List<String> scopes(ScopeFilter scopeFilter) {
    String sql = "SELECT DISTINCT scope FROM tallies WHERE scope != '' AND {visible} ORDER BY 1";
    return index.read(db -> scopeFilter.select(db, sql).mapTo(String.class).list());
  }

  private static Query counts(Handle db, Filter filter, Instant from, Instant until) {
    boolean wholeMinutes = from.toEpochMilli() % 60_000 == 0 && until.toEpochMilli() % 60_000 == 0;
    return filter.source() == null && wholeMinutes
        ? filter
            .scopeFilter()
            .select(db, FROM_TALLIES)
            .bind("from", minuteOf(from))
            .bind("until", minuteOf(until))
        : filter.select(db, FROM_ENTRIES);
  }

  private static long minuteOf(Instant time) {
    return time.getEpochSecond() / 60;
  }

  private static @Nullable Latency latency(Handle db, Filter filter) {
    String sql =
        """
        SELECT elapsed_ms FROM (
          SELECT elapsed_ms, decision, screener FROM entries WHERE {selected}
          ORDER BY at DESC LIMIT 1000)
        WHERE screener IS NOT NULL AND decision != 'skipped' ORDER BY 1""";
    List<Long> sorted = filter.select(db, sql).mapTo(long.class).list();
    int count = sorted.size();
    return count == 0
        ? null
        : new Latency(count, sorted.get((count - 1) / 2), sorted.get((count * 95 + 99) / 100 - 1));
  }
}
