package dev.weir.classifier;

import static java.util.Objects.requireNonNull;

import dev.weir.classifier.Assessment.Clean;
import dev.weir.classifier.Assessment.Flagged;
import dev.weir.classifier.Assessment.Invalid;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One attempt on a {@link Classifier}, whose mistakes must not pass for a clean chunk. */
final class InProcessJudge implements Judge {
  private final Classifier classifier;
  private final RateLimit rateLimit;
  private final Warnings warnings;
  private final LongAdder calls = new LongAdder();
  private final LongAdder tokens = new LongAdder();
  private final AtomicInteger inFlight = new AtomicInteger();

  InProcessJudge(String name, Classifier classifier, Budget budget) {
    this.classifier = classifier;
    this.rateLimit = new RateLimit(name, budget.requestsPerSecond(), Time.REAL);
    this.warnings = new Warnings(name);
  }

  @Override
  public String fingerprint() {
    return classifier.fingerprint();
  }

  @Override
  public boolean weighsOrigin() {
    return classifier.weighsOrigin();
  }

  @Override
  public void awaitTurn() throws InterruptedException {
    rateLimit.await();
  }

  @Override
  public void skipTurn() {}

  @Override
  public Answer judge(Job job) throws InterruptedException {
    calls.increment();
    inFlight.incrementAndGet();
    try {
      Answer answer = classifier.classify(job.chunk());
      tokens.add(answer.tokens());
      if (hasUsableScore(requireNonNull(answer.assessment()))) {
        return answer;
      }
      String cause = "the classifier gave a score that is not from 0 to 1";
      warnings.warn(cause);
      return Answer.of(new Invalid(cause));
    } finally {
      inFlight.decrementAndGet();
    }
  }

  private static boolean hasUsableScore(Assessment assessment) {
    if (assessment instanceof Flagged flagged) {
      return isUsable(flagged.score())
          && flagged.hits().stream().allMatch(hit -> isUsable(hit.score()));
    }
    return !(assessment instanceof Clean clean) || isUsable(clean.score());
  }

  private static boolean isUsable(@Nullable Double score) {
    return score == null || (score >= 0 && score <= 1);
  }

  @Override
  public ScreenerStats stats() {
    return new ScreenerStats(calls.sum(), 0, tokens.sum(), 0, inFlight.get(), false);
  }

  @Override
  public void close() {
    classifier.close();
  }
}
