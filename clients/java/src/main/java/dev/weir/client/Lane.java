package dev.weir.client;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;

/**
 * Runs a limited number of blocking tasks at once, and queues the rest. A fixed pool would start a
 * thread for every task up to its limit, even while others are idle.
 */
final class Lane implements Executor {
  private final Executor threads;
  private final Deque<Runnable> waiting = new ArrayDeque<>();
  private int free;

  Lane(Executor threads, int width) {
    this.threads = threads;
    this.free = width;
  }

  @Override
  public synchronized void execute(Runnable task) {
    if (free == 0) {
      waiting.add(task);
    } else {
      free--;
      start(task);
    }
  }

  private void start(Runnable task) {
    threads.execute(
        () -> {
          try {
            task.run();
          } finally {
            passOn();
          }
        });
  }

  private synchronized void passOn() {
    Runnable next = waiting.poll();
    if (next == null) {
      free++;
    } else {
      start(next);
    }
  }
}
