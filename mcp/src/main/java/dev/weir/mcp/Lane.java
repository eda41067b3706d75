package dev.weir.mcp;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * Works on the frames of one stream side by side, and lets them leave in their order. When it holds
 * too many, or too many bytes, the stream's reader waits.
 */
final class Lane {
  private static final int PLACES = 128;
  private static final int UNITS_A_PLACE = 256 << 10;
  private static final int LARGE_UNITS = 1 << 20;

  private final Semaphore places = new Semaphore(PLACES, true);
  private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

  /** One frame's place in the order. */
  record Turn(CompletableFuture<Void> earlier, CompletableFuture<Void> own) {
    /** Returns once every earlier frame has left or stepped aside. */
    void await() {
      earlier.join();
    }

    /** Lets later frames leave before this one. */
    void stepAside() {
      Workers.after(earlier, () -> own.complete(null));
    }
  }

  void submit(int units, Consumer<Turn> work) {
    int needed = Math.min(PLACES, 1 + units / UNITS_A_PLACE);
    places.acquireUninterruptibly(needed);
    Turn turn = nextTurn();
    Workers.POOL.execute(
        () -> {
          try {
            work.accept(turn);
          } finally {
            turn.stepAside();
            places.release(needed);
            if (units > LARGE_UNITS) {
              // A relay is mostly idle, so no collection would come and give the memory back.
              Workers.after(Workers.timer(Duration.ofSeconds(1)), System::gc);
            }
          }
        });
  }

  /** Returns once all that was submitted is done. */
  void drain() {
    places.acquireUninterruptibly(PLACES);
    places.release(PLACES);
  }

  private synchronized Turn nextTurn() {
    Turn turn = new Turn(last, new CompletableFuture<>());
    last = turn.own();
    return turn;
  }
}
