package dev.weir.engine;

import dev.weir.classifier.Answer;
import dev.weir.classifier.Assessment;
import dev.weir.classifier.Chunk;
import dev.weir.classifier.Screener;
import dev.weir.classifier.scheduler.Screeners;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.ChunkSize;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The engine's second half: an admitted request in, a future verdict out. */
public final class Screening {
  private static final Logger LOG = LoggerFactory.getLogger(Screening.class);
  private static final Answer EXPIRED = new Answer(new Assessment.Expired(), 0, 0, 0, false);

  private final Screener screener;
  private final SecretMasker masker;
  private final QueueForecast forecast;

  // These are asked once, so that a failing screener cannot keep its own verdict from being
  // written.
  private final String name;
  private final String version;
  private final boolean weighsOrigin;
  private final ChunkSize chunkSize;

  /**
   * @param masker for the detail that a model writes
   */
  public Screening(Screener screener, SecretMasker masker) {
    this.screener = Screeners.guarded(screener);
    this.masker = masker;
    this.forecast = new QueueForecast(screener.maxInFlight());
    this.name = screener.name();
    this.version = screener.version();
    this.weighsOrigin = screener.weighsOrigin();
    this.chunkSize = screener.chunkSize();
  }

  public Screener screener() {
    return screener;
  }

  /**
   * Never blocks. Whatever the screener does ends in a verdict, so the future fails only by
   * cancellation: the caller's, which withdraws the request's calls, or the screener's when it
   * closes.
   */
  public CompletableFuture<Outcome> screen(Admitted request, Grants grants) {
    long started = System.nanoTime();
    ScreenerInput input = inputOf(request);
    CompletableFuture<List<Answer>> answers =
        input.chunks().isEmpty()
            ? CompletableFuture.completedFuture(List.of())
            : ask(input.chunks(), request.expiresAt());
    Progress progress = new Progress(request, input, started);
    return Cancellable.then(
        answers,
        given ->
            guarded(
                progress,
                () -> {
                  List<Suspect> uploads =
                      Uploads.in(request, input, item -> request.items().get(item).content());
                  return settle(
                      progress, given, new Inquiry(request, input, given, uploads, grants));
                }));
  }

  /**
   * The outcome that holds a request whose screening failed. It does not ask the screener.
   *
   * @param cause for the verdict's detail, so it must quote no content
   */
  public Outcome failed(Admitted request, String cause) {
    return unusable(request, inputOf(request), cause, 0);
  }

  /** The chunks that {@link #screen} would start with. */
  public List<Chunk> chunksOf(Admitted request) {
    return inputOf(request).chunks();
  }

  private ScreenerInput inputOf(Admitted request) {
    return ScreenerInput.of(request, weighsOrigin, chunkSize);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback only keeps count.
  private CompletableFuture<List<Answer>> ask(List<Chunk> chunks, @Nullable Instant expiresAt) {
    if (expiresAt != null && forecast.wouldExpire(chunks.size(), Instant.now(), expiresAt)) {
      return CompletableFuture.completedFuture(Collections.nCopies(chunks.size(), EXPIRED));
    }
    long started = System.nanoTime();
    CompletableFuture<List<Answer>> answers = screener.screen(chunks, expiresAt);
    forecast.started();
    answers.whenComplete(
        (given, fault) ->
            forecast.ended(fault == null ? given : List.of(), System.nanoTime() - started));
    return answers;
  }

  /** Screens what is left for as long as the inquiry asks, and then writes the verdict. */
  private CompletableFuture<Outcome> settle(
      Progress progress, List<Answer> answers, Inquiry inquiry) {
    Optional<List<String>> left = inquiry.next();
    if (left.isEmpty()) {
      return CompletableFuture.completedFuture(
          new VerdictWriter(inquiry, progress.input(), answers)
              .write(name, version, masker, progress.elapsedMs()));
    }
    ScreenerInput input = progress.input().aroundCuts(left.get(), progress.request(), chunkSize);
    return Cancellable.then(
        ask(input.chunks(), progress.request().expiresAt()),
        again ->
            guarded(
                progress,
                () -> {
                  inquiry.take(input, again);
                  return settle(progress, answers, inquiry);
                }));
  }

  /** A classifier that points outside its chunk must not leave the request without a verdict. */
  private CompletableFuture<Outcome> guarded(
      Progress progress, Supplier<CompletableFuture<Outcome>> step) {
    try {
      return step.get();
    } catch (RuntimeException e) {
      LOG.error("Could not use the answers of {}: {}", name, Faults.describe(e));
      return CompletableFuture.completedFuture(
          unusable(
              progress.request(),
              progress.input(),
              "the screener's answer made no sense",
              progress.elapsedMs()));
    }
  }

  private Outcome unusable(Admitted request, ScreenerInput input, String cause, long elapsedMs) {
    List<Answer> answers = List.of(Answer.of(new Assessment.Invalid(cause)));
    Inquiry inquiry = new Inquiry(request, input, answers, List.of(), Grants.NONE);
    return new VerdictWriter(inquiry, input, answers).write(name, version, masker, elapsedMs);
  }

  private record Progress(Admitted request, ScreenerInput input, long startedNanos) {
    long elapsedMs() {
      return (System.nanoTime() - startedNanos) / 1_000_000;
    }
  }
}
