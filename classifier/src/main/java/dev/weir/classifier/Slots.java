package dev.weir.classifier;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weir.classifier.Assessment.Invalid;
import dev.weir.classifier.Backlog.Call;
import dev.weir.classifier.Backlog.Request;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiConsumer;

/**
 * The threads that work off a {@link Backlog}, one for each slot in use. A chunk keeps its slot
 * through its retries, so that an outage uses up one chunk a slot per deadline, and not the whole
 * backlog.
 */
final class Slots {
  private final Judge judge;
  private final Backlog backlog;
  private final int limit;
  private final BiConsumer<Digest, Assessment> onAnswer;
  private final ExecutorService workers;
  private final Warnings warnings;

  // Guarded by the backlog.
  private int busy;
  private int awaitingTurn;

  Slots(
      String name,
      Judge judge,
      Backlog backlog,
      int limit,
      BiConsumer<Digest, Assessment> onAnswer) {
    this.judge = judge;
    this.backlog = backlog;
    this.limit = limit;
    this.onAnswer = onAnswer;
    this.workers = Threads.workers(name);
    this.warnings = new Warnings(name);
  }

  /** Puts free slots to work, as far as there are calls to start. */
  void fill() {
    try {
      while (takeSlot()) {
        workers.execute(this::work);
      }
    } catch (RejectedExecutionException e) {
      // Stopped in the meantime, with every request cancelled.
    } catch (OutOfMemoryError noThread) {
      synchronized (backlog) {
        busy--;
        awaitingTurn--;
      }
      throw noThread;
    }
  }

  /** Interrupts the workers, and returns whether they all ended within a few seconds. */
  boolean stop() {
    workers.shutdownNow();
    try {
      return workers.awaitTermination(5, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** No more workers wait for a turn than there are calls to start, or turns would go unused. */
  private boolean takeSlot() {
    synchronized (backlog) {
      if (busy >= limit || awaitingTurn >= backlog.queued()) {
        return false;
      }
      busy++;
      awaitingTurn++;
      return true;
    }
  }

  private boolean keepSlot() {
    synchronized (backlog) {
      busy--;
      return takeSlot();
    }
  }

  private void work() {
    try {
      do {
        judge.awaitTurn();
        takeTurn();
      } while (keepSlot());
    } catch (InterruptedException e) {
      // Between calls, only stop() interrupts a worker.
      Thread.currentThread().interrupt();
    }
  }

  private void takeTurn() {
    Call call;
    boolean wanted;
    synchronized (backlog) {
      awaitingTurn--;
      call = backlog.start();
      wanted = call != null && backlog.keep(call);
    }
    if (!wanted) {
      judge.skipTurn();
    }
    if (call != null) {
      finish(call, wanted ? answer(call) : Backlog.EXPIRED);
    }
  }

  private Answer answer(Call call) {
    try {
      return judge.judge(
          new Job(call.chunk, call.request, call.index, call.count, () -> isWanted(call)));
    } catch (InterruptedException | RuntimeException | Error e) {
      if (!isWanted(call)) {
        return Backlog.EXPIRED;
      }
      // Content may have provoked it, and its message may quote that content.
      String cause = "the classifier failed with " + e.getClass().getSimpleName();
      StackTraceElement[] trace = e.getStackTrace();
      warnings.warn(trace.length == 0 ? cause : cause + " at " + trace[0]);
      return Answer.of(new Invalid(cause));
    }
  }

  private boolean isWanted(Call call) {
    synchronized (backlog) {
      return backlog.keep(call);
    }
  }

  private void finish(Call call, Answer answer) {
    onAnswer.accept(call.key, answer.assessment());
    List<Request> complete;
    synchronized (backlog) {
      complete = backlog.finish(call, answer);
    }
    // An interrupt that was meant for this call must not reach the next.
    Thread.interrupted();
    complete.forEach(Request::complete);
  }
}
