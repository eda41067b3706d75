package dev.weir.app.metrics;

import dev.weir.classifier.Answer;
import dev.weir.classifier.Chunk;
import dev.weir.classifier.Screener;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** A real screener that can be made to run a fault on the stream thread. */
final class TrippedScreener implements Screener {
  private final Screener real;
  private final AtomicReference<Runnable> fault = new AtomicReference<>(() -> {});

  TrippedScreener(Screener real) {
    this.real = real;
  }

  /** Runs it with the next request. */
  void once(Runnable next) {
    fault.set(next);
  }

  @Override
  public CompletableFuture<List<Answer>> screen(List<Chunk> chunks, Instant expiresAt) {
    fault.getAndSet(() -> {}).run();
    return real.screen(chunks, expiresAt);
  }

  @Override
  public String name() {
    return real.name();
  }

  @Override
  public String version() {
    return real.version();
  }

  @Override
  public boolean weighsOrigin() {
    return real.weighsOrigin();
  }

  @Override
  public int maxInFlight() {
    return real.maxInFlight();
  }

  @Override
  public void close() {
    real.close();
  }
}
