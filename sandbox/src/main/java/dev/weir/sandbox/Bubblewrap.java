package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs one sandbox to its end. */
final class Bubblewrap {
  private static final Duration GRACE = Duration.ofSeconds(2);

  private @Nullable ProcessHandle firstProcess;
  private boolean stopped;

  record Ended(int status, boolean timedOut, Capture out, Capture err) {}

  /** When this returns or throws, no process of the command is left. */
  Ended run(Launch launch, Map<String, String> env, ReadableByteChannel in, Duration limit)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(launch.arguments());
    // As arguments, the values would be seen by every user of the machine.
    builder.environment().clear();
    builder.environment().putAll(env);
    // The kernel ends the sandbox with the thread that starts it, so this one waits here.
    Process process = builder.start();
    Thread feeder = new Thread(() -> feed(in, process.getOutputStream()), "weir-exec-input");
    try {
      if (process.getInputStream().read() < 0) {
        throw notMade(new String(process.getErrorStream().readAllBytes(), UTF_8));
      }
      ProcessHandle first = process.children().findFirst().orElseThrow(() -> notMade("it ended"));
      MountTable.of(first.pid())
          .require(launch.mounts(), MountTable.of(ProcessHandle.current().pid()));
      // The sandbox keeps its own way to the socket, and now no other can find one.
      Files.delete(launch.proxy());
      Files.delete(launch.proxy().getParent());
      begin(first);
      Capture out = Capture.start(process.getInputStream());
      Capture err = Capture.start(process.getErrorStream());
      feeder.setDaemon(true);
      feeder.start();
      boolean timedOut = !process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
      stop();
      return new Ended(process.waitFor(), timedOut, out.finished(), err.finished());
    } finally {
      feeder.interrupt();
      if (!stop()) {
        process.destroyForcibly();
      }
      process.onExit().join();
    }
  }

  /**
   * Asks the command's processes to end, so that they can remove their lock files, and then kills
   * the first process. Bubblewrap ends only once the kernel has ended all the rest.
   *
   * @return whether the command had started
   */
  synchronized boolean stop() {
    ProcessHandle first = firstProcess;
    if (!stopped && first != null && first.destroy()) {
      first.descendants().forEach(ProcessHandle::destroy);
      awaitEnd(first);
      first.destroyForcibly();
    }
    stopped = true;
    return first != null;
  }

  private static void awaitEnd(ProcessHandle process) {
    long start = System.nanoTime();
    while (process.isAlive() && System.nanoTime() - start < GRACE.toNanos()) {
      LockSupport.parkNanos(10_000_000);
    }
  }

  private synchronized void begin(ProcessHandle first) {
    if (stopped) {
      throw new Refusal("it was stopped");
    }
    firstProcess = first;
  }

  /** The caller's own descriptor could be a terminal to write to, or a file to open again. */
  private static void feed(ReadableByteChannel from, OutputStream to) {
    ByteBuffer buffer = ByteBuffer.wrap(new byte[1 << 16]).put((byte) '\n');
    try (to) {
      do {
        to.write(buffer.array(), 0, buffer.position());
        to.flush();
      } while (from.read(buffer.clear()) >= 0);
    } catch (IOException e) {
      // The command has ended, or wants no more input.
    }
  }

  static Refusal notMade(String printed) {
    String advice = "";
    if (printed.contains("Unknown option")) {
      advice = "; install bubblewrap 0.8 or later";
    } else if (printed.matches("(?s).*(namespace|uid map|RTM_NEW|Can't mount proc).*")) {
      advice =
          "; this system forbids the user namespaces that it needs. On Ubuntu 24.04 and later, an"
              + " administrator can allow them for bwrap with an AppArmor profile: see"
              + " docs/sandbox.md";
    }
    return new Refusal("bubblewrap could not make the sandbox (" + printed.strip() + ")" + advice);
  }
}
