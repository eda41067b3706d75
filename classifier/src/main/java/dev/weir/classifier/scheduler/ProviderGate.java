package dev.weir.classifier.scheduler;

import dev.weir.classifier.Answer;
import dev.weir.classifier.OnOutage;
import dev.weir.classifier.ScreenerStats;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The breaker, throttle and rate limit that every attempt on one provider goes through. */
final class ProviderGate implements AutoCloseable {
  final Breaker breaker;
  final Throttle throttle;
  final LongAdder retries = new LongAdder();

  private final Provider provider;
  private final Budget budget;
  private final RateLimit rateLimit;
  private final Warnings warnings;
  private final ScheduledExecutorService timers;
  private final LongAdder calls = new LongAdder();
  private final LongAdder inputTokens = new LongAdder();
  private final LongAdder outputTokens = new LongAdder();
  private final AtomicInteger inFlight = new AtomicInteger();
  private final AtomicLong timesFull = new AtomicLong();
  private volatile @Nullable String trouble;

  ProviderGate(String name, Provider provider, Budget budget, Time time) {
    this.provider = provider;
    this.budget = budget;
    this.breaker = new Breaker(name, time);
    this.throttle = new Throttle(budget.slots(), time);
    this.rateLimit = new RateLimit(name, budget.requestsPerSecond(), time);
    this.warnings = new Warnings(name);
    this.timers = Threads.timer(name + "-timeout");
  }

  /** Waits for the throttle, {@code patience} nanoseconds at most, and then for the rate limit. */
  boolean awaitTurn(long patience, boolean hasRightOfWay) throws InterruptedException {
    while (throttle.enter(patience, hasRightOfWay)) {
      boolean ready = false;
      try {
        rateLimit.await();
        ready = !throttle.isPaused();
        if (ready) {
          return true;
        }
      } finally {
        if (!ready) {
          skipTurn();
        }
      }
    }
    return false;
  }

  void skipTurn() {
    throttle.leave(false);
  }

  /**
   * Makes one attempt of at most {@code nanos}. The caller must hold a turn and the breaker's
   * permission.
   */
  Answer attempt(Job job, boolean probe, long nanos) {
    calls.increment();
    long fullBefore = timesFull.get();
    if (inFlight.incrementAndGet() >= budget.slots()) {
      timesFull.incrementAndGet();
    }
    boolean answered = false;
    try {
      Answer answer = askWithin(job, nanos);
      answered = true;
      trouble = null;
      breaker.answered();
      inputTokens.add(answer.inputTokens());
      outputTokens.add(answer.outputTokens());
      return answer;
    } catch (Fault fault) {
      if (job.wanted().getAsBoolean()) {
        record(fault, probe, nanos);
        warnings.warn(advice(fault, probe, timesFull.get() > fullBefore));
      } else {
        breaker.learntNothing();
      }
      throw fault;
    } catch (RuntimeException | Error e) {
      breaker.learntNothing();
      throw e;
    } finally {
      inFlight.decrementAndGet();
      throttle.leave(answered);
    }
  }

  private Answer askWithin(Job job, long nanos) {
    Alarm alarm = new Alarm(timers, nanos);
    try {
      return provider.ask(job);
    } catch (Fault fault) {
      throw fault.kind == Fault.Kind.DOWN && alarm.hasRung() ? Fault.timedOut() : fault;
    } finally {
      alarm.stop();
    }
  }

  private void record(Fault fault, boolean probe, long nanos) {
    // Content can provoke these two, so they say nothing about the provider.
    if (fault.kind != Fault.Kind.OVERSIZE && (probe || fault.kind != Fault.Kind.REFUSED)) {
      trouble = fault.summary();
    }
    switch (fault.kind) {
      case DOWN -> breaker.failed(fault);
      case TIMED_OUT -> {
        // Only count the failure if the attempt had enough time to succeed.
        if (nanos >= budget.attemptTimeout().toNanos() / 2) {
          breaker.failed(fault);
        } else {
          breaker.learntNothing();
        }
      }
      case THROTTLED -> {
        throttle.refused(fault.retryAfter);
        breaker.learntNothing();
      }
      case REFUSED -> {
        if (!probe) {
          // Otherwise hostile content could open the breaker for everyone.
          breaker.learntNothing();
        } else if (budget.onOutage() == OnOutage.WAIT) {
          breaker.failed(fault);
        } else {
          // An open breaker would make each chunk wait out its deadline to learn of a wrong key.
          breaker.answered();
        }
      }
      case OVERSIZE -> breaker.answered();
    }
  }

  private String advice(Fault fault, boolean probe, boolean everySlotBusy) {
    return fault.summary()
        + switch (fault.kind) {
          case DOWN, OVERSIZE -> "";
          case TIMED_OUT ->
              everySlotBusy
                  ? " with every slot busy. If the server queues calls, lower max_in_flight (%d) or raise deadline (%d ms)"
                      .formatted(budget.slots(), budget.deadline().toMillis())
                  : "";
          case THROTTLED -> ", so dispatch slows down. Set requests_per_second to avoid this";
          case REFUSED ->
              probe
                  ? " to a harmless probe too. This is a configuration fault: check the URL, model, settings, key and balance"
                  : "";
        };
  }

  ScreenerStats stats() {
    return new ScreenerStats(
        calls.sum(),
        retries.sum(),
        inputTokens.sum(),
        outputTokens.sum(),
        0,
        inFlight.get(),
        breaker.isOpen(),
        trouble);
  }

  @Override
  public void close() {
    timers.shutdownNow();
    provider.close();
  }
}
