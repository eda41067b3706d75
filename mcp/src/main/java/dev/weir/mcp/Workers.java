package dev.weir.mcp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;

/** The relay's threads. They block, end when idle, and do not keep the process alive. */
final class Workers {
  static final Executor POOL =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "weir-mcp");
            thread.setDaemon(true);
            return thread;
          });

  private Workers() {}

  /** Whether the event came in time. One that failed has come too. */
  static boolean await(CompletableFuture<?> event, Duration limit) {
    try {
      event.get(limit.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | CancellationException | TimeoutException e) {
      // The future itself tells which it was.
    }
    return event.isDone();
  }

  static CompletableFuture<Boolean> timer(Duration length) {
    return new CompletableFuture<Boolean>()
        .completeOnTimeout(true, length.toMillis(), MILLISECONDS);
  }

  /** Runs the step once the event has come, or at once if it already has. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for the step.
  static void after(CompletableFuture<?> event, Runnable step) {
    event.whenComplete((result, fault) -> step.run());
  }
}
