package dev.weir.engine;

import dev.weir.classifier.Answer;
import dev.weir.classifier.Assessment;
import dev.weir.classifier.Screener;
import dev.weir.policy.SecretMasker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The engine's second half: an admitted request in, a future verdict out. */
public final class Screening {
  private static final Logger LOG = LoggerFactory.getLogger(Screening.class);

  private final Screener screener;
  private final SecretMasker masker;

  /**
   * @param masker for the detail that a model writes
   */
  public Screening(Screener screener, SecretMasker masker) {
    this.screener = screener;
    this.masker = masker;
  }

  public Screener screener() {
    return screener;
  }

  /**
   * Never blocks. Every fault is a verdict, so the future fails only by cancellation: the caller's,
   * which withdraws the request's calls, or the screener's when it closes.
   */
  public CompletableFuture<Outcome> screen(Admitted request) {
    long started = System.nanoTime();
    Reading reading = Reading.of(request, screener.weighsOrigin());
    CompletableFuture<List<Answer>> answers =
        reading.chunks().isEmpty()
            ? CompletableFuture.completedFuture(List.of())
            : screener.screen(reading.chunks(), request.expiresAt());
    return Cancellable.map(
        answers, given -> conclude(request, reading, given, System.nanoTime() - started));
  }

  private Outcome conclude(Admitted request, Reading reading, List<Answer> answers, long nanos) {
    long elapsedMs = nanos / 1_000_000;
    try {
      return new VerdictWriter(request, reading, answers).write(screener, masker, elapsedMs);
    } catch (RuntimeException e) {
      // A classifier that points outside its chunk must not leave the request without a verdict.
      LOG.error("Could not use the answers of {}: {}", screener.name(), Faults.describe(e));
      Answer unusable = Answer.of(new Assessment.Invalid("the screener's answer made no sense"));
      return new VerdictWriter(request, reading, List.of(unusable))
          .write(screener, masker, elapsedMs);
    }
  }
}
