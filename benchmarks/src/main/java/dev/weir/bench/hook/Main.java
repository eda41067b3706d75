package dev.weir.bench.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.rig.Archive;
import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Samples;
import dev.weir.bench.rig.Texts;
import dev.weir.verdicts.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Times Claude Code's hook from the unpacked archive, as the agent runs it: from the start of a
 * shell to its end. {@code weir dev} has its default screener, and no text comes twice. The
 * argument is the archive; by default, the one that {@code dist/build} made.
 */
public final class Main {
  private static final int WARM_UP = 10;
  private static final int RUNS = 40;

  private final Path launcher;
  private final Path home;

  private Main(Path folder, String[] args) throws IOException {
    launcher = Archive.unpack(args, folder);
    home = Files.createDirectory(folder.resolve("home"));
  }

  public static void main(String[] args) throws IOException {
    Rig.main(rig -> new Main(rig.folder(), args).run(rig));
  }

  private void run(Rig rig) {
    rig.broker().kill();
    ProcessBuilder dev = weir("dev --port=0 --http-port=0");
    // Native libraries are unpacked there, and a killed process does not remove them.
    dev.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=" + rig.folder());
    rig.start("dev", dev).awaitReady();

    Figures.show(
        "the first hook, with no class archive",
        Samples.of(1, i -> hook(command(i))).millisAt(50),
        "ms");
    hook(command(0));
    Await.until(
        "the class archive",
        Duration.ofMinutes(1),
        () -> !find(home.resolve(".cache/weir"), ".jsa").isEmpty());

    measure("a command", Main::command, 200);
    measure("a result of 5 KB", Main::result, 400);
    Samples batch = Samples.of(RUNS / 2, i -> hook(Map.of("hook_event_name", "PostToolBatch")));
    Figures.show("Claude Code's check before each model call, median", batch.millisAt(50), "ms");
  }

  private void measure(String name, IntFunction<Map<String, Object>> event, int target) {
    Samples.of(WARM_UP, i -> hook(event.apply(RUNS + i)));
    Samples samples = Samples.of(RUNS, i -> hook(event.apply(i)));
    Figures.atMost(name + ", median", samples.millisAt(50), "ms", target);
    Figures.show(name + ", 95th percentile", samples.millisAt(95), "ms");
  }

  private static Map<String, Object> command(int run) {
    Map<String, String> input = Map.of("command", "git log --oneline | head -n " + run);
    return Map.of("hook_event_name", "PreToolUse", "tool_input", input);
  }

  private static Map<String, Object> result(int run) {
    Map<String, String> output = Map.of("stdout", Texts.prose("result-" + run, 5_000));
    return Map.of("hook_event_name", "PostToolUse", "tool_response", output);
  }

  /** A hold would be quick too, so anything but "no objection" fails the run. */
  private void hook(Map<String, Object> fields) {
    Map<String, Object> event = new HashMap<>(fields);
    event.putAll(
        Map.of("session_id", "s", "cwd", home.toString(), "tool_name", "Bash", "tool_use_id", "t"));
    try {
      Process process = weir("hook claude-code").redirectErrorStream(true).start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(Wire.encode(event));
      }
      String reply = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
      if (process.onExit().join().exitValue() != 0 || !reply.equals("{}")) {
        throw new IllegalStateException("the hook answered " + reply);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ProcessBuilder weir(String arguments) {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", "exec \"$0\" " + arguments, launcher.toString());
    builder.environment().keySet().retainAll(List.of("PATH", "JAVA_HOME", "LANG"));
    builder.environment().put("HOME", home.toString());
    return builder.directory(home.toFile());
  }

  private static List<Path> find(Path folder, String ending) {
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
