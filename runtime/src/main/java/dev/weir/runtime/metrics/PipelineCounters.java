package dev.weir.runtime.metrics;

import dev.weir.topology.Observer;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Verdict;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Counts verdicts and action decisions, on the stream threads. */
final class PipelineCounters implements Observer {
  private final MeterRegistry registry;
  private final Timer time;
  private final Map<Kind, Counter> verdicts = new ConcurrentHashMap<>();
  private final Map<ActionDecision.Outcome, Counter> decisions = new ConcurrentHashMap<>();

  PipelineCounters(MeterRegistry registry, Tags tags) {
    this.registry = registry;
    this.time = ScreeningTime.register(registry, tags);
    counter(new Kind(Decision.AUTO, null));
    for (Reason reason : Reason.values()) {
      decisionsWith(reason).forEach(decision -> counter(new Kind(decision, reason)));
    }
    for (ActionDecision.Outcome outcome : ActionDecision.Outcome.values()) {
      counter(outcome);
    }
  }

  @Override
  public void onVerdict(Verdict verdict) {
    counter(new Kind(verdict.decision(), verdict.reason())).increment();
    // A flood of refused or skipped records, which take no time, must not hide a slow model.
    if (verdict.chunks() > 0) {
      time.record(verdict.elapsedMs(), TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public void onDecision(ActionDecision decision) {
    counter(decision.decision()).increment();
  }

  private static List<Decision> decisionsWith(Reason reason) {
    return switch (reason) {
      case POSTURE, SOURCE -> List.of(Decision.SKIPPED);
      case INVALID_REQUEST, FLAGGED, INVALID_VERDICT -> List.of(Decision.STRICT);
      case SCREEN_UNAVAILABLE, EXPIRED, TRUNCATED, UNREADABLE ->
          List.of(Decision.UNSCREENED, Decision.STRICT);
    };
  }

  private Counter counter(Kind kind) {
    return verdicts.computeIfAbsent(
        kind,
        absent ->
            Counter.builder("weir.verdicts")
                .description("Verdicts written")
                .tag("decision", kind.decision().wireName())
                .tag("reason", kind.reason() == null ? "none" : kind.reason().wireName())
                .register(registry));
  }

  private Counter counter(ActionDecision.Outcome outcome) {
    return decisions.computeIfAbsent(
        outcome,
        absent ->
            Counter.builder("weir.action.decisions")
                .description("Actions judged")
                .tag("decision", outcome.wireName())
                .register(registry));
  }

  private record Kind(Decision decision, @Nullable Reason reason) {}
}
