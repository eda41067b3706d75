package dev.weir.bench.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A process that a benchmark started. Only these are ever signalled, and none outlives it. */
public final class Child implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> RUNNING.forEach(Process::destroyForcibly)));
  }

  private final Process process;
  private final Path log;

  private Child(Process process, Path log) {
    this.process = process;
    this.log = log;
  }

  /** Both of its outputs go to {@code log}. */
  static Child start(ProcessBuilder builder, Path log) {
    try {
      Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      RUNNING.add(process);
      return new Child(process, log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the line that starts {@code ready}. */
  public String awaitReady() {
    Await.until("ready in " + log, PATIENCE, () -> readyLine().isPresent() || !process.isAlive());
    requireAlive();
    return readyLine().orElseThrow();
  }

  public void requireAlive() {
    if (!process.isAlive()) {
      throw new IllegalStateException(
          "a process ended with status " + process.exitValue() + "; see " + log);
    }
  }

  public int awaitExit() {
    Await.until("the end of the process in " + log, PATIENCE, () -> !process.isAlive());
    RUNNING.remove(process);
    return process.exitValue();
  }

  /** SIGTERM, and then waits for its end. */
  public void stop() {
    process.destroy();
    awaitExit();
  }

  /** SIGKILL. */
  public void kill() {
    process.destroyForcibly();
    awaitExit();
  }

  /** SIGSTOP, and SIGCONT after that long. */
  public void freeze(Duration length) {
    requireAlive();
    signal("STOP");
    Await.millis(length.toMillis());
    signal("CONT");
  }

  public Duration cpu() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  public Jvm jvm() {
    return new Jvm(process.pid());
  }

  public Path log() {
    return log;
  }

  @Override
  public void close() {
    kill();
  }

  private void signal(String name) {
    Jvm.output(List.of("sh", "-c", "kill -s " + name + " " + process.pid()));
  }

  private Optional<String> readyLine() {
    try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
      return lines.filter(line -> line.startsWith("ready")).findFirst();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
