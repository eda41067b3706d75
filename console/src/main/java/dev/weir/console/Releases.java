package dev.weir.console;

import dev.weir.server.Refusal;
import java.time.Duration;
import java.util.Optional;

/** Says what became of a route's record once it was approved. Only the route knows. */
record Releases(Index index) {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  enum Result {
    RELEASED,
    HELD,
    ALREADY_PASSED,
    UNCONFIRMED
  }

  record Release(Result result, String message) {
    /**
     * @param cause why it stays held; empty if it does not
     */
    static Release of(String cause) {
      return cause.isEmpty()
          ? new Release(Result.RELEASED, "the route has released it")
          : new Release(Result.HELD, "the route cannot release it: " + cause);
    }
  }

  /** Waits for the route's answer. Empty if the hold is no route's. */
  Optional<Release> await(Hold hold) {
    if (!hold.routed()) {
      return Optional.empty();
    }
    if (hold.cut()) {
      return Optional.of(
          new Release(Result.ALREADY_PASSED, "it passed with cuts, and is not sent again"));
    }
    String sql = "SELECT ifnull(stays_held, '') FROM releases WHERE key = ? LIMIT 1";
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() - deadline < 0) {
      Optional<String> cause =
          index.read(db -> db.select(sql, hold.key()).mapTo(String.class).findOne());
      if (cause.isPresent()) {
        return cause.map(Release::of);
      }
      pause();
    }
    return Optional.of(
        new Release(
            Result.UNCONFIRMED,
            "the route has not released it yet: it is not running, or no longer keeps the record"));
  }

  private static void pause() {
    try {
      Thread.sleep(50);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(503, "the approval stands, but the console is closing");
    }
  }
}
