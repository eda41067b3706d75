package dev.weir.client;

import static dev.weir.client.Futures.tie;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Sandbox;
import dev.weir.verdicts.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Implements {@link WeirClient}. Its futures complete on the client's own threads. */
final class Connection implements AutoCloseable {
  /** A longer time-out means "for ever", and may not fit in a date. */
  private static final Duration LONGEST_EXPIRY = Duration.ofDays(365);

  private final Transport transport;
  private final Duration timeout;
  private final boolean usesUnscreened;

  Connection(Transport transport, Duration timeout, boolean usesUnscreened) {
    this.transport = transport;
    this.timeout = timeout;
    this.usesUnscreened = usesUnscreened;
  }

  CompletableFuture<Screened> screen(Request request) {
    // A time-out that means "for ever" has no room for more.
    Duration wait =
        timeout.compareTo(LONGEST_EXPIRY) > 0 ? timeout : timeout.plus(request.extraWait());
    return inTime(
        transport.ask(expiring(request, wait)),
        wait,
        cause -> Unanswered.verdict(request, cause),
        (verdict, outage) -> new Screened(request.items(), verdict, usesUnscreened, null, outage));
  }

  CompletableFuture<Checked> check(Action action) {
    return inTime(
        transport.ask(action),
        timeout,
        cause -> Unanswered.decision(action, cause),
        (decision, outage) -> new Checked(decision, null, outage));
  }

  CompletableFuture<Screened> review(Screened held, Duration wait) {
    if (!held.awaitsReview()) {
      return completedFuture(held);
    }
    CompletableFuture<Screened> reviewed =
        applied(firstReview(held.verdict(), wait), held::reviewed, held);
    // The outage that held the content is in the result already.
    return Unanswered.isStandIn(held.verdict())
        ? tie(reviewed.exceptionally(fault -> despiteOutage(fault, held)), reviewed)
        : reviewed;
  }

  CompletableFuture<Checked> review(Checked asked, Duration wait) {
    return asked.needsApproval()
        ? applied(firstReview(asked.decision(), wait), asked::reviewed, asked)
        : completedFuture(asked);
  }

  CompletableFuture<Optional<Review>> firstReview(Verdict verdict, Duration wait) {
    return transport.firstReview(verdict, Unanswered.isStandIn(verdict) ? Duration.ZERO : wait);
  }

  CompletableFuture<Optional<Review>> firstReview(ActionDecision decision, Duration wait) {
    return transport.firstReview(decision, wait);
  }

  /** There is nothing safe to put in its place, so a time-out fails the future. */
  CompletableFuture<Sandbox> sandbox(@Nullable String scope) {
    return inTime(
        transport.sandbox(scope),
        timeout,
        cause -> {
          throw WeirException.outage(cause);
        },
        (sandbox, outage) -> sandbox);
  }

  @Override
  public void close() {
    transport.close();
  }

  /** Nobody waits past the time-out, so Weir should spend no calls on the request after it. */
  private static Request expiring(Request request, Duration wait) {
    if (request.expiresAt() != null || wait.compareTo(LONGEST_EXPIRY) > 0) {
      return request;
    }
    return request.withExpiresAt(Instant.now().plus(wait));
  }

  /**
   * Returns the stand-in answer after a time-out or an outage. Any other fault fails the future.
   */
  private <A, R> CompletableFuture<R> inTime(
      Asked<A> asked,
      Duration wait,
      Function<String, A> standIn,
      BiFunction<A, @Nullable WeirException, R> result) {
    CompletableFuture<A> answer = asked.answer().orTimeout(NANOSECONDS.convert(wait), NANOSECONDS);
    return tie(
        answer.handle(
            (answered, fault) -> {
              if (fault == null) {
                return result.apply(answered, null);
              }
              String late = "no answer in " + wait.toMillis() + " ms";
              if (fault instanceof TimeoutException && asked.wasPublished()) {
                return result.apply(standIn.apply("Weir gave " + late), null);
              }
              Throwable cause =
                  fault instanceof TimeoutException ? transport.unreachable(late) : fault;
              if (cause instanceof WeirException outage && outage.isOutage()) {
                return result.apply(standIn.apply(String.valueOf(outage.getMessage())), outage);
              }
              throw Futures.rethrown(fault);
            }),
        answer);
  }

  private static Screened despiteOutage(Throwable fault, Screened held) {
    if (fault.getCause() instanceof WeirException cause && cause.isOutage()) {
      return held;
    }
    throw Futures.rethrown(fault);
  }

  private static <T> CompletableFuture<T> applied(
      CompletableFuture<Optional<Review>> review, Function<Review, T> reviewed, T unchanged) {
    return tie(review.thenApply(found -> found.map(reviewed).orElse(unchanged)), review);
  }
}
