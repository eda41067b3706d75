package dev.weir.sandbox;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;

/**
 * Removes a run's stand-ins if it is killed outright, as harnesses do at their own time limits. A
 * shell waits on a pipe that closes when this process dies, and then runs {@link #main}.
 */
final class Sweeper implements AutoCloseable {
  /** The pause is for the kernel, which ends the sandbox a moment after this process. */
  private static final String SCRIPT = "read -r never; command -p sleep 1; exec \"$@\"";

  private final Process shell;

  Sweeper(Machine machine, Path notes) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            machine.setsid().toString(),
            "/bin/sh",
            "-c",
            SCRIPT,
            "weir",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Sweeper.class.getName(),
            notes.toString());
    builder.environment().clear();
    builder.environment().put("LC_ALL", "C.UTF-8");
    shell = builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
  }

  public static void main(String[] args) throws IOException {
    new Placeholders(Path.of(args[0])).close();
  }

  @Override
  public void close() {
    shell.destroyForcibly().onExit().join();
  }
}
