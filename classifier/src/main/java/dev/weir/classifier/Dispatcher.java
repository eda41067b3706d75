package dev.weir.classifier;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.weir.classifier.Assessment.Clean;
import dev.weir.classifier.Assessment.Expired;
import dev.weir.classifier.Assessment.Flagged;
import dev.weir.classifier.Assessment.Invalid;
import dev.weir.classifier.Backlog.Call;
import dev.weir.classifier.Backlog.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The cache, the shared calls and the fair slots around a {@link Judge}.
 *
 * <p>A slot is a thread. A chunk keeps its slot through its retries, so that an outage uses up a
 * slot's worth of chunks per deadline and not the whole backlog. Futures are completed outside the
 * lock, on a worker or on the timer.
 */
final class Dispatcher implements Screener {
  private static final Answer EXPIRED = Backlog.free(new Expired());
  private static final Duration LONGEST_TIMER = Duration.ofDays(36_500);

  private final String name;
  private final String version;
  private final Judge judge;
  private final int slots;
  private final @Nullable Cache<Digest, Assessment> cache;
  private final ExecutorService workers;
  private final ScheduledExecutorService expiries;
  private final Warnings warnings;
  private final LongAdder cacheHits = new LongAdder();
  private final long idPrefix = UUID.randomUUID().getMostSignificantBits();
  private final AtomicLong ids = new AtomicLong(UUID.randomUUID().getLeastSignificantBits());

  /** Also the lock for itself and for the fields below. */
  private final Backlog backlog = new Backlog();

  private int busySlots;
  private int awaitingTurn;
  private boolean closed;

  Dispatcher(String name, Judge judge, Budget budget) {
    this.name = name;
    this.version = Digest.of(List.of(judge.fingerprint())).brief();
    this.judge = judge;
    this.slots = budget.slots();
    this.cache =
        budget.cacheEntries() == 0
            ? null
            : Caffeine.newBuilder()
                .maximumSize(budget.cacheEntries())
                .executor(Runnable::run)
                .build();
    this.workers = Threads.workers(name);
    this.expiries = Threads.timer(name + "-expiry");
    this.warnings = new Warnings(name);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public boolean weighsOrigin() {
    return judge.weighsOrigin();
  }

  @Override
  public int maxInFlight() {
    return slots;
  }

  @Override
  public ScreenerStats stats() {
    return judge.stats().plus(new ScreenerStats(0, 0, 0, cacheHits.sum(), 0, false));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback only tidies up.
  public CompletableFuture<List<Answer>> screen(List<Chunk> chunks, @Nullable Instant expiresAt) {
    var request = new Request(new UUID(idPrefix, ids.incrementAndGet()), chunks.size(), expiresAt);
    if (request.hasExpired()) {
      return CompletableFuture.completedFuture(Collections.nCopies(chunks.size(), EXPIRED));
    }
    List<Digest> keys = chunks.stream().map(Digest::of).toList();
    Future<?> expiry;
    int newWorkers = 0;
    synchronized (backlog) {
      if (closed) {
        request.future.cancel(false);
        return request.future;
      }
      for (int i = 0; i < chunks.size(); i++) {
        admit(request, i, keys.get(i), chunks.get(i));
      }
      if (!backlog.isWaiting(request)) {
        complete(request);
        return request.future;
      }
      expiry = expiresAt == null ? null : scheduleExpiry(request, expiresAt);
      while (busySlots < slots && claimTurn()) {
        busySlots++;
        newWorkers++;
      }
    }
    request.future.whenComplete(
        (answers, cancellation) -> {
          if (expiry != null) {
            expiry.cancel(false);
          }
          if (cancellation != null) {
            withdraw(request);
          }
        });
    startWorkers(newWorkers);
    return request.future;
  }

  private void admit(Request request, int index, Digest key, Chunk chunk) {
    Assessment known = cache == null ? null : cache.getIfPresent(key);
    if (known != null) {
      request.answers[index] = Backlog.free(known);
    }
    if (known != null || backlog.add(request, index, key, chunk)) {
      cacheHits.increment();
    }
  }

  private Future<?> scheduleExpiry(Request request, Instant expiresAt) {
    Instant now = Instant.now();
    Duration left =
        expiresAt.isAfter(now.plus(LONGEST_TIMER))
            ? LONGEST_TIMER
            : Duration.between(now, expiresAt);
    Runnable expire =
        () -> {
          if (withdraw(request)) {
            complete(request);
          }
        };
    return expiries.schedule(expire, left.toNanos(), NANOSECONDS);
  }

  private boolean withdraw(Request request) {
    synchronized (backlog) {
      return backlog.withdraw(request);
    }
  }

  private static void complete(Request request) {
    request.future.complete(
        Arrays.stream(request.answers).map(given -> given == null ? EXPIRED : given).toList());
  }

  /** No more workers wait for a turn than there are calls to start, or turns would go unused. */
  private boolean claimTurn() {
    if (awaitingTurn >= backlog.queued()) {
      return false;
    }
    awaitingTurn++;
    return true;
  }

  private void startWorkers(int count) {
    try {
      for (int i = 0; i < count; i++) {
        workers.execute(this::work);
      }
    } catch (RejectedExecutionException e) {
      // Closed in the meantime, which cancelled the request.
    }
  }

  private void work() {
    try {
      do {
        judge.awaitTurn();
        takeTurn();
      } while (keepSlot());
    } catch (InterruptedException e) {
      // Between calls, only close() interrupts a worker.
      Thread.currentThread().interrupt();
    }
  }

  private boolean keepSlot() {
    synchronized (backlog) {
      if (claimTurn()) {
        return true;
      }
      busySlots--;
      return false;
    }
  }

  private void takeTurn() {
    Call call;
    synchronized (backlog) {
      awaitingTurn--;
      call = backlog.start();
    }
    if (call == null) {
      judge.skipTurn();
      return;
    }
    Answer answer = answer(call);
    Assessment assessment = answer.assessment();
    if (cache != null && (assessment instanceof Clean || assessment instanceof Flagged)) {
      cache.put(call.key, assessment);
    }
    List<Request> complete;
    synchronized (backlog) {
      complete = backlog.finish(call, answer);
      // An interrupt that was meant for this call must not reach the next.
      Thread.interrupted();
    }
    complete.forEach(Dispatcher::complete);
  }

  private Answer answer(Call call) {
    if (!isWanted(call)) {
      judge.skipTurn();
      return EXPIRED;
    }
    try {
      return judge.judge(
          new Job(call.chunk, call.request, call.index, call.count, () -> isWanted(call)));
    } catch (InterruptedException | RuntimeException | Error e) {
      if (!isWanted(call)) {
        return EXPIRED;
      }
      // Content may have provoked it, and its message may quote that content.
      String cause = "the classifier failed with " + e.getClass().getSimpleName();
      warnings.warn(
          cause + Arrays.stream(e.getStackTrace()).findFirst().map(at -> " at " + at).orElse(""));
      return Answer.of(new Invalid(cause));
    }
  }

  private boolean isWanted(Call call) {
    synchronized (backlog) {
      return backlog.keep(call);
    }
  }

  @Override
  public void close() {
    List<Request> unfinished;
    synchronized (backlog) {
      if (closed) {
        return;
      }
      closed = true;
      unfinished = backlog.requests();
      unfinished.forEach(backlog::withdraw);
    }
    unfinished.forEach(request -> request.future.cancel(false));
    expiries.shutdownNow();
    workers.shutdownNow();
    try {
      // A native model must not be freed under a thread that is still in it.
      if (workers.awaitTermination(5, SECONDS)) {
        judge.close();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
