package dev.weir.engine;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** {@code thenApply}, except that cancelling the result cancels the work behind it. */
public final class Cancellable {
  private Cancellable() {}

  @SuppressWarnings("FutureReturnValueIgnored") // The hook's own stage has nothing to report.
  public static <T, R> CompletableFuture<R> map(
      CompletableFuture<T> work, Function<? super T, ? extends R> step) {
    CompletableFuture<R> result = work.thenApply(step);
    result.whenComplete(
        (value, fault) -> {
          if (result.isCancelled()) {
            work.cancel(true);
          }
        });
    return result;
  }
}
