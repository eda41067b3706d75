package dev.weir.client;

import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Sandbox;
import dev.weir.verdicts.Verdict;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What a client needs from Kafka or from the gateway. It gives only answers that were checked
 * against their question. No method blocks, and a question waits until its future is ended.
 */
interface Transport extends AutoCloseable {
  Asked<Verdict> ask(Request request);

  Asked<ActionDecision> ask(Action action);

  CompletableFuture<Optional<Review>> firstReview(Verdict verdict, Duration wait);

  CompletableFuture<Optional<Review>> firstReview(ActionDecision decision, Duration wait);

  Asked<Sandbox> sandbox(@Nullable String scope);

  /** The outage of a question that could not even be handed over. */
  WeirException unreachable(String cause);

  @Override
  void close();
}
