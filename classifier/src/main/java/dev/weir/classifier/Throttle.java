package dev.weir.classifier;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Slows dispatch when the provider answers 429. Each 429 narrows the number of calls that may be
 * under way by one, and answers widen it again, so a burst finds the provider's limit in one round
 * while a stray 429 costs little. Dispatch stops for as long as {@code Retry-After} says, and
 * briefly when even one call at a time is too much.
 */
final class Throttle {
  private static final long SHORT_PAUSE = MILLISECONDS.toNanos(250);

  /** This long after the last 429, the width doubles with each round of answers. */
  private static final long CALM = SECONDS.toNanos(2);

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition room = lock.newCondition();
  private final int slots;
  private final Time time;
  private double width;
  private int inside;
  private long pausedUntil;
  private long lastRefusal;

  Throttle(int slots, Time time) {
    this.slots = slots;
    this.time = time;
    this.width = slots;
    this.pausedUntil = time.nanos();
    this.lastRefusal = pausedUntil;
  }

  /** Waits for room, {@code patience} nanoseconds at most. After true, {@link #leave} is due. */
  boolean enter(long patience) throws InterruptedException {
    long start = time.nanos();
    while (true) {
      long pause;
      long left;
      lock.lock();
      try {
        long now = time.nanos();
        pause = pausedUntil - now;
        left = patience - (now - start);
        if (pause <= 0 && hasRoom()) {
          inside++;
          return true;
        }
        if (left <= 0) {
          return false;
        }
        if (pause <= 0) {
          room.awaitNanos(left);
          continue;
        }
      } finally {
        passOnRoom();
        lock.unlock();
      }
      time.sleep(Math.min(pause, left));
    }
  }

  /** Whether a pause has begun, as it may while a caller that has entered waits for the rate. */
  boolean isPaused() {
    lock.lock();
    try {
      return pausedUntil - time.nanos() > 0;
    } finally {
      lock.unlock();
    }
  }

  void leave(boolean answered) {
    lock.lock();
    try {
      inside--;
      if (answered && width < slots) {
        width = Math.min(slots, width + (time.nanos() - lastRefusal > CALM ? 1 : 0.25));
      }
      passOnRoom();
    } finally {
      lock.unlock();
    }
  }

  /** Records a 429 on a call that has not left yet. */
  void refused(Duration retryAfter) {
    lock.lock();
    try {
      lastRefusal = time.nanos();
      width = Math.max(1, Math.min(width - 1, Math.max(inside, width / 2)));
      pause(Math.max(retryAfter.toNanos(), width < 2 || inside == 1 ? SHORT_PAUSE : 0));
    } finally {
      lock.unlock();
    }
  }

  /** Clears the way for a chunk's last attempt: nothing starts until then, and then one by one. */
  void standBack(long nanos) {
    lock.lock();
    try {
      width = 1;
      lastRefusal = time.nanos() + nanos;
      pause(nanos);
    } finally {
      lock.unlock();
    }
  }

  private void pause(long nanos) {
    long until = time.nanos() + nanos;
    if (until - pausedUntil > 0) {
      pausedUntil = until;
    }
  }

  private boolean hasRoom() {
    return inside + 1 <= width;
  }

  private void passOnRoom() {
    if (hasRoom()) {
      room.signal();
    }
  }
}
