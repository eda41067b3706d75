package dev.weir.sandbox;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** {@code weir exec} as the launcher starts it: from this jar, without the rest of Weir's. */
public final class ExecMain {
  private static final List<String> OPTIONS =
      List.of("--scope", "--session", "--workspace", "--wait");
  private static final int USUAL_WAIT_SECONDS = 300;
  private static final int SECONDS_TO_TIDY_UP = 10;

  private ExecMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    // Standard error is the command's, and the proxy's log would quote what was never screened.
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    boolean outIsFile = Files.isRegularFile(Path.of("/proc/self/fd/1"));
    Caller caller = new Caller(System.getenv(), input(), System.out, System.err, outIsFile);
    System.exit(run(List.of(args), caller));
  }

  /**
   * A terminal is not read: no prompt could be seen, and in the background a read would stop this
   * process, and its clock. Nor is a closed input, in whose place the JVM has opened its own files.
   */
  private static ReadableByteChannel input() throws IOException {
    String source = new File("/proc/self/fd/0").getCanonicalPath();
    if (source.matches("/dev/(pts/.*|tty.*|console)")
        || Path.of(source).equals(Path.of(System.getProperty("java.home"), "lib", "modules"))) {
      return Channels.newChannel(InputStream.nullInputStream());
    }
    // A read from a channel can be ended; one from System.in would hold up the exit.
    return new FileInputStream(FileDescriptor.in).getChannel();
  }

  /** Runs {@code weir exec} with these arguments, and returns its {@linkplain Exec status}. */
  public static int run(List<String> args, Caller caller) throws InterruptedException {
    Exec exec;
    try {
      exec = new Exec(parse(args), caller);
    } catch (IllegalArgumentException e) {
      caller.note(e.getMessage() + "; see weir exec --help");
      return Exec.FAILED;
    }
    CountDownLatch done = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> onSignal(exec, done)));
    try {
      return exec.run();
    } catch (RuntimeException e) {
      // Left to the JVM, this would exit with 1, which could be the command's own status.
      caller.note("the sandbox failed: " + e);
      return Exec.FAILED;
    } finally {
      done.countDown();
    }
  }

  static Job parse(List<String> args) {
    Deque<String> rest = new ArrayDeque<>(args);
    Map<String, String> given = new HashMap<>();
    while (!rest.isEmpty() && rest.getFirst().startsWith("-")) {
      String[] option = rest.removeFirst().split("=", 2);
      if (option[0].equals("--")) {
        break;
      }
      if (!OPTIONS.contains(option[0])) {
        throw new IllegalArgumentException("unknown option " + option[0]);
      }
      String value = option.length == 2 ? option[1] : rest.pollFirst();
      if (value == null || value.isEmpty() || value.equals("--")) {
        throw new IllegalArgumentException(option[0] + " needs a value");
      }
      if (given.put(option[0], value) != null) {
        throw new IllegalArgumentException(option[0] + " is given twice");
      }
    }
    Path here = Path.of("").toAbsolutePath();
    String wait = given.get("--wait");
    if (wait != null && !wait.matches("[0-9]{1,6}")) {
      throw new IllegalArgumentException("--wait takes a number of seconds, such as 60");
    }
    return new Job(
        List.copyOf(rest),
        here.resolve(given.getOrDefault("--workspace", "")),
        here,
        given.get("--scope"),
        given.get("--session"),
        Duration.ofSeconds(wait == null ? USUAL_WAIT_SECONDS : Integer.parseInt(wait)));
  }

  private static void onSignal(Exec exec, CountDownLatch done) {
    try {
      if (exec.stop()) {
        boolean unused = done.await(SECONDS_TO_TIDY_UP, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
