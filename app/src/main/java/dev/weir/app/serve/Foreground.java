package dev.weir.app.serve;

import dev.weir.app.cli.Terminal;
import dev.weir.app.logs.LogSettings;
import dev.weir.runtime.WeirRuntime;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a runtime running until a signal stops the command. */
public final class Foreground implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Foreground.class);

  /** A start that takes longer has a cause, which Kafka's warnings usually name. */
  private static final Duration QUIET_START = Duration.ofSeconds(30);

  private final StopSignal stop = StopSignal.install();
  private final WeirRuntime weir;

  /** A signal that comes during {@code start} takes effect once that has returned. */
  public Foreground(Supplier<WeirRuntime> start) {
    LogSettings.check(System.getenv());
    weir = start.get();
  }

  public WeirRuntime weir() {
    return weir;
  }

  /** Returns false if a signal came first. */
  public boolean awaitReady() throws InterruptedException {
    long start = System.nanoTime();
    if (!waitUntil(() -> weir.isReady() || System.nanoTime() - start > QUIET_START.toNanos())) {
      return false;
    }
    if (!weir.isReady()) {
      LOG.warn("Still not ready: {}", weir.whyNotReady());
      LibraryLogs.showWarnings();
    }
    return waitUntil(weir::isReady);
  }

  /** Prints the line that scripts wait for: where Kafka is, and then these fields. */
  public void announce(Terminal terminal, String... fields) {
    String line = "ready kafka=" + weir.bootstrapServers() + " " + String.join(" ", fields);
    terminal.result(Terminal.safe(line.strip()));
    LibraryLogs.showWarnings();
  }

  String screenerFields() {
    return "screener=" + weir.screener().name() + " version=" + weir.screener().version();
  }

  public String httpFields() {
    WeirRuntime.Http http = weir.http();
    return "http="
        + http.url()
        + (http.agentToken() == null ? "" : " agent-token=" + http.agentToken())
        + (http.signInLink() == null ? "" : " sign-in=" + http.signInLink());
  }

  /** Returns false if a signal came first, and throws if the runtime stops for good. */
  public boolean waitUntil(BooleanSupplier condition) throws InterruptedException {
    return waitUntil(condition, Duration.ofMillis(25));
  }

  /** A signal ends the wait at once, and a failure of the service within half a second. */
  public void awaitSignal() throws InterruptedException {
    awaitSignal(() -> {});
  }

  /** The same, doing a chore twice a second. */
  void awaitSignal(Runnable chore) throws InterruptedException {
    waitUntil(
        () -> {
          chore.run();
          return false;
        },
        Duration.ofMillis(500));
  }

  private boolean waitUntil(BooleanSupplier condition, Duration askEvery)
      throws InterruptedException {
    return stop.waitUntil(
        () -> {
          weir.requireAlive();
          return condition.getAsBoolean();
        },
        askEvery);
  }

  @Override
  public void close() {
    LibraryLogs.silence();
    weir.close();
  }
}
