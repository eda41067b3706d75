package dev.weir.console;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weir.classifier.Screener;
import dev.weir.client.WeirException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/**
 * Whether Weir does its job at this moment, and if not, why. Nothing is called good unless it was
 * just seen to be.
 *
 * @param local absent if the pipeline runs elsewhere
 */
record Health(
    Index index,
    Indexer indexer,
    KafkaAccess kafkaAccess,
    Unanswered unanswered,
    @Nullable LocalPipeline local) {
  private static final Duration LONG_WAIT = Duration.ofSeconds(5);
  private static final Duration LATELY = Duration.ofMinutes(1);
  private static final int FAR_BEHIND = 1_000;
  private static final String WAITING = "Oldest waiting";

  enum State {
    GOOD,
    WARN,
    BAD,
    UNKNOWN
  }

  /**
   * @param at the time that the text is about
   * @param id the request that it is about, if the caller may see it
   */
  record Check(String name, State state, String text, @Nullable Instant at, @Nullable String id) {
    static Check of(String name, State state, String text) {
      return new Check(name, state, text, null, null);
    }
  }

  record Answer(Instant at, String screener, @Nullable String outage) {}

  List<Check> checks(ScopeFilter scopeFilter) {
    Optional<Boolean> runs = pipelineRuns();
    Indexer.Health indexing = indexer.health();
    boolean upToDate = indexing.fault() == null && indexing.behind() <= FAR_BEHIND;
    Check waiting =
        runs.isPresent() && upToDate
            ? waiting(scopeFilter)
            : Check.of(WAITING, State.UNKNOWN, "not known until the index is up to date");
    Check index =
        runs.isPresent()
            ? indexed(indexing)
            : Check.of("Index", State.UNKNOWN, "not known while Kafka does not answer");
    return List.of(pipeline(runs), screener(waiting.state()), waiting, index);
  }

  private Check pipeline(Optional<Boolean> runs) {
    Optional<String> own = local == null ? Optional.empty() : local.trouble();
    if (own.isPresent() || runs.isEmpty()) {
      return Check.of("Pipeline", State.BAD, own.orElse("Kafka does not answer"));
    }
    return runs.get()
        ? Check.of("Pipeline", State.GOOD, "running")
        : Check.of("Pipeline", State.BAD, "no instance is running");
  }

  private Check screener(State waiting) {
    for (Screener stage : local == null ? List.<Screener>of() : local.screener().stages()) {
      String trouble = stage.stats().trouble();
      if (trouble != null) {
        return Check.of("Screener", State.BAD, stage.name() + ": " + trouble);
      }
    }
    List<Answer> latest = latestAnswers();
    // An answer from the cache can come between two failures.
    for (Answer answer : latest) {
      boolean last = answer.equals(latest.get(0));
      if (answer.outage() != null && (last || answer.at().isAfter(Instant.now().minus(LATELY)))) {
        String text =
            answer.screener() + (last ? ": " : " answers again, after: ") + answer.outage();
        return new Check("Screener", last ? State.BAD : State.WARN, text, answer.at(), null);
      }
    }
    if (waiting == State.WARN) {
      String cause = local == null ? "; if its provider fails, the pipeline's log says how" : "";
      return Check.of("Screener", State.WARN, "a request is waiting for its answer" + cause);
    }
    return latest.isEmpty()
        ? Check.of("Screener", State.UNKNOWN, "it has screened nothing yet")
        : new Check(
            "Screener",
            State.GOOD,
            latest.get(0).screener() + " answered",
            latest.get(0).at(),
            null);
  }

  private List<Answer> latestAnswers() {
    String sql =
        """
        SELECT at, screener, outage FROM entries
        WHERE screener IS NOT NULL AND decision != 'skipped' AND reason IS NOT 'expired'
        ORDER BY at DESC LIMIT 20""";
    return index.read(db -> db.select(sql).map(ConstructorMapper.of(Answer.class)).list());
  }

  private Check waiting(ScopeFilter scopeFilter) {
    Unanswered.Search search;
    try {
      search = unanswered.search();
    } catch (WeirException e) {
      return Check.of(WAITING, State.UNKNOWN, String.valueOf(e.getMessage()));
    }
    Unanswered.Waiting oldest = search.oldest();
    if (oldest == null || oldest.since().isAfter(Instant.now().minus(LONG_WAIT))) {
      return search.complete()
          ? Check.of(WAITING, State.GOOD, "no request has waited " + LONG_WAIT.toSeconds() + " s")
          : Check.of(WAITING, State.UNKNOWN, "still looking");
    }
    String id = scopeFilter.caller().mayUse(oldest.scope()) ? oldest.id() : null;
    return new Check(WAITING, State.WARN, "has no verdict, and was sent", oldest.since(), id);
  }

  private static Check indexed(Indexer.Health indexing) {
    if (indexing.fault() != null) {
      return Check.of("Index", State.BAD, indexing.fault());
    }
    return indexing.behind() > FAR_BEHIND
        ? Check.of(
            "Index",
            State.WARN,
            String.format(Locale.ROOT, "%,d records behind", indexing.behind()))
        : Check.of("Index", State.GOOD, "up to date");
  }

  /** Empty if Kafka does not say in time. */
  private Optional<Boolean> pipelineRuns() {
    try {
      return Optional.of(kafkaAccess.pipelineRuns().get(3, SECONDS));
    } catch (ExecutionException e) {
      return e.getCause() instanceof GroupIdNotFoundException
          ? Optional.of(false)
          : Optional.empty();
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }
}
