package dev.weir.bench.rig;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waiting, with a limit. */
public final class Await {
  private Await() {}

  /**
   * Polls the condition.
   *
   * @throws IllegalStateException if the limit comes first
   */
  public static void until(String what, Duration limit, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > limit.toNanos()) {
        throw new IllegalStateException("waited " + limit.toSeconds() + " s in vain for " + what);
      }
      millis(20);
    }
  }

  public static void millis(long millis) {
    nanoTime(System.nanoTime() + MILLISECONDS.toNanos(millis));
  }

  /** Returns once {@link System#nanoTime} has reached {@code then}. */
  public static void nanoTime(long then) {
    for (long left = then - System.nanoTime(); left > 0; left = then - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  public static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }
}
