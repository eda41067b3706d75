package dev.weir.client;

import java.util.concurrent.CompletableFuture;

/**
 * A question on its way. Both futures may end with a {@link WeirException}.
 *
 * @param published ends once Kafka or the gateway has the question
 * @param answer end it in any way to stop waiting
 */
record Asked<A>(CompletableFuture<Void> published, CompletableFuture<A> answer) {
  static <A> Asked<A> answered(A answer) {
    return new Asked<>(
        CompletableFuture.completedFuture(null), CompletableFuture.completedFuture(answer));
  }

  boolean wasPublished() {
    return published.isDone() && !published.isCompletedExceptionally();
  }
}
