package dev.weir.app.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.app.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A command in a JVM of its own, which can be signalled. */
final class WeirProcess implements AutoCloseable {
  private final Process process;
  private final Path out;
  private final Path err;

  WeirProcess(Path folder, Map<String, String> env, String... args) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    // What a killed process leaves behind goes with the test's folder.
    command.add("-Djava.io.tmpdir=" + folder);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Weir.class.getName()));
    command.addAll(List.of(args));
    out = Files.createTempFile(folder, "out", ".log");
    err = Files.createTempFile(folder, "err", ".log");
    ProcessBuilder builder = new ProcessBuilder(command);
    // Whatever the command is, it must not find the user's own data folder.
    builder.environment().remove("XDG_DATA_HOME");
    builder.environment().remove("XDG_STATE_HOME");
    builder.environment().putAll(Map.of("HOME", "" + folder, "LOCALAPPDATA", "" + folder));
    builder.environment().putAll(env);
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  /** Returns the {@code ready} line. */
  String awaitReady() throws IOException {
    await().atMost(Deployed.PATIENCE).until(() -> out().contains("\n") || !process.isAlive());
    assertThat(out()).as(err()).startsWith("ready");
    return out().strip();
  }

  int awaitExit() throws InterruptedException {
    assertThat(process.waitFor(Deployed.PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    return process.exitValue();
  }

  /** Sends SIGTERM, and returns the exit status. */
  int terminate() throws InterruptedException {
    process.destroy();
    return awaitExit();
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return Files.readString(err);
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
