package dev.weir.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.client.GatewayCall.Reply;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Sandbox;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Weir over HTTP. It checks each answer as a Kafka client would, since a proxy on the way may cache
 * them or mix them up. It uses no class of Kafka's, so a short-lived command loads none.
 */
final class GatewayTransport implements Transport {
  /** Calls beyond these wait their turn, so that the usual limit of 1,024 open files is enough. */
  private static final int CONNECTIONS = 256;

  private static final Duration REVIEW_POLL = Duration.ofSeconds(20);
  private static final Duration REVIEW_RETRY = Duration.ofSeconds(1);
  private static final Duration REVIEW_PATIENCE = Duration.ofSeconds(10);

  /** Its threads end when idle. */
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "weir-client-gateway");
            thread.setDaemon(true);
            return thread;
          });

  private final GatewayLink link;
  private final @Nullable SSLSocketFactory tls;
  // Separate, since reviews take hours and must not starve screening.
  private final Executor questions = new Lane(THREADS, CONNECTIONS);
  private final Executor reviews = new Lane(THREADS, CONNECTIONS);
  private final Set<CompletableFuture<?>> waiting = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  GatewayTransport(GatewayLink link, @Nullable SSLSocketFactory tls) {
    this.link = link;
    this.tls = tls;
  }

  @Override
  public Asked<Verdict> ask(Request request) {
    byte[] json = Wire.encode(request);
    if (json.length > Request.MAX_BYTES) {
      return Asked.answered(Unanswered.refusal(request.id(), Wire.aboveLimit(Request.MAX_BYTES)));
    }
    return ask(
        "/v1/screen",
        json,
        reply ->
            isRefusal(reply)
                ? Unanswered.refusal(request.id(), reply.cause())
                : verdict(reply, request));
  }

  @Override
  public Asked<ActionDecision> ask(Action action) {
    byte[] json = Wire.encode(action);
    if (json.length > Action.MAX_BYTES) {
      return Asked.answered(Unanswered.decision(action, Wire.aboveLimit(Action.MAX_BYTES)));
    }
    return ask(
        "/v1/check",
        json,
        reply ->
            isRefusal(reply)
                ? Unanswered.decision(action, reply.cause())
                : decision(reply, action));
  }

  @Override
  public CompletableFuture<Optional<Review>> firstReview(Verdict verdict, Duration wait) {
    // The client's own verdict never learned the token's scope.
    return firstReview(
        Wire.encode(verdict),
        verdict.decision().holds() && !verdict.items().isEmpty(),
        review -> (verdict.scope() == null ? withoutScope(review) : review).covers(verdict),
        wait);
  }

  @Override
  public CompletableFuture<Optional<Review>> firstReview(ActionDecision decision, Duration wait) {
    return firstReview(
        Wire.encode(decision),
        decision.decision() == ActionDecision.Outcome.REQUIRE_APPROVAL,
        review -> review.covers(decision),
        wait);
  }

  @Override
  public Asked<Sandbox> sandbox(@Nullable String scope) {
    return ask(
        "/v1/sandbox" + (scope == null ? "" : "?scope=" + URLEncoder.encode(scope, UTF_8)),
        null,
        reply -> {
          Sandbox sandbox = record(reply, Sandbox.class);
          if (sandbox == null || (scope != null && !scope.equals(sandbox.scope()))) {
            throw WeirException.outage("the gateway's answer is not this scope's sandbox");
          }
          return sandbox;
        });
  }

  @Override
  public WeirException unreachable(String cause) {
    return GatewayCall.unreachable(link, cause);
  }

  @Override
  public void close() {
    closed = true;
    waiting.forEach(answer -> answer.completeExceptionally(WeirException.closed()));
  }

  private <A> Asked<A> ask(String path, byte @Nullable [] body, Function<Reply, A> read) {
    CompletableFuture<A> answer = new CompletableFuture<>();
    GatewayCall call = open(answer);
    repeat(
        questions,
        answer,
        again -> {
          Reply reply = call.send(path, body, Duration.ZERO);
          if (reply.status == 429) {
            again.accept(reply.retryAfter);
          } else {
            answer.complete(read.apply(reply));
          }
        });
    return new Asked<>(call.connected(), answer);
  }

  /** As over Kafka, an outage fails the wait only if it lasts to the end. */
  private CompletableFuture<Optional<Review>> firstReview(
      byte[] subject, boolean reviewable, Predicate<Review> covers, Duration wait) {
    if (!reviewable) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    long start = System.nanoTime();
    CompletableFuture<Optional<Review>> answer = new CompletableFuture<>();
    GatewayCall call = open(answer);
    repeat(
        reviews,
        answer,
        again -> {
          try {
            Optional<Review> found = poll(call, subject, left(wait, start, REVIEW_POLL), covers);
            if (found.isPresent() || left(wait, start, REVIEW_POLL).isZero()) {
              answer.complete(found);
            } else {
              // A short pause, in case something on the way answers at once.
              again.accept(left(wait, start, REVIEW_RETRY.dividedBy(10)));
            }
          } catch (WeirException e) {
            Duration pause = left(wait, start, REVIEW_RETRY);
            if (!e.isOutage() || pause.isZero()) {
              throw e;
            }
            again.accept(pause);
          }
        });
    return answer;
  }

  private Optional<Review> poll(
      GatewayCall call, byte[] subject, Duration wait, Predicate<Review> covers) {
    String path = "/v1/review?wait_seconds=" + BigDecimal.valueOf(wait.toMillis(), 3);
    // Bounded, since nothing else notices a dead connection in a wait of hours.
    Reply reply = call.send(path, subject, wait.plus(REVIEW_PATIENCE));
    if (reply.status == 204 || reply.status == 410) {
      return Optional.empty();
    }
    Review review = record(reply, Review.class);
    if (review == null || !covers.test(review)) {
      throw WeirException.outage("the gateway's answer is not a review of what was held");
    }
    return Optional.of(review);
  }

  private Verdict verdict(Reply reply, Request request) {
    Verdict verdict = record(reply, Verdict.class);
    // With no scope of its own, a question takes the token's.
    if (verdict == null
        || !(Unanswered.isRefusal(verdict)
            || verdict.answers(
                request.scope() == null ? request.withScope(verdict.scope()) : request))) {
      throw WeirException.outage("the gateway's answer is not a verdict on this request");
    }
    return verdict;
  }

  private ActionDecision decision(Reply reply, Action action) {
    ActionDecision decision = record(reply, ActionDecision.class);
    if (decision == null
        || !(Unanswered.isRefusal(decision)
            || decision.answers(
                action.scope() == null ? action.withScope(decision.scope()) : action))) {
      throw WeirException.outage("the gateway's answer is not a decision on this action");
    }
    return decision;
  }

  private <T> @Nullable T record(Reply reply, Class<T> type) {
    if (reply.status == 200) {
      return reply.as(type);
    }
    String message = "Weir at " + link + " gave " + reply.cause();
    throw reply.status >= 500 || reply.status == 429
        ? WeirException.outage(message)
        : new WeirException(message, null);
  }

  // The callback cannot fail, and a future equals only itself.
  @SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"})
  private GatewayCall open(CompletableFuture<?> answer) {
    waiting.add(answer);
    answer.whenComplete((result, fault) -> waiting.remove(answer));
    if (closed) {
      answer.completeExceptionally(WeirException.closed());
    }
    return new GatewayCall(link, tls, answer, THREADS);
  }

  /** One try at an answer. It ends the future, throws, or asks for another try after a pause. */
  private interface Attempt {
    void run(Consumer<Duration> again);
  }

  private static void repeat(Executor lane, CompletableFuture<?> answer, Attempt attempt) {
    lane.execute(
        () -> {
          try {
            if (!answer.isDone()) {
              attempt.run(
                  pause ->
                      CompletableFuture.delayedExecutor(pause.toMillis(), MILLISECONDS, THREADS)
                          .execute(() -> repeat(lane, answer, attempt)));
            }
          } catch (RuntimeException e) {
            answer.completeExceptionally(e);
          }
        });
  }

  /** What is left of a wait, in whole milliseconds, up to a limit. */
  private static Duration left(Duration wait, long start, Duration most) {
    Duration left = wait.minusNanos(System.nanoTime() - start);
    return left.compareTo(most) > 0 ? most : Duration.ofMillis(Math.max(0, left.toMillis()));
  }

  private static boolean isRefusal(Reply reply) {
    return reply.status == 400 || reply.status == 413;
  }

  private static Review withoutScope(Review review) {
    return new Review(
        review.v(),
        review.id(),
        null,
        review.items(),
        review.sha256(),
        review.ticket(),
        review.outcome(),
        review.grant(),
        review.reviewer(),
        review.note(),
        review.at());
  }
}
