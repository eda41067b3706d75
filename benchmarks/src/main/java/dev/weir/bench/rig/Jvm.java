package dev.weir.bench.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The memory of a running JVM. The resident figures need Linux. */
public record Jvm(long pid) {
  private static final double MIB = 1 << 20;
  private static final Pattern TOTAL = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");

  public static Jvm current() {
    return new Jvm(ProcessHandle.current().pid());
  }

  /** The command that starts a class of the benchmarks in a JVM of its own. */
  public static List<String> command(List<String> options, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(List.of(tool("java")));
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  /** What is left on the heap after a full collection, which this causes. */
  public double liveHeapMib() {
    String histogram = output(List.of(tool("jcmd"), String.valueOf(pid), "GC.class_histogram"));
    return Long.parseLong(TOTAL.matcher(histogram).results().findFirst().orElseThrow().group(1))
        / MIB;
  }

  public double residentMib() {
    return status("VmRSS:");
  }

  public double peakResidentMib() {
    return status("VmHWM:");
  }

  private double status(String field) {
    try (Stream<String> lines = Files.lines(Path.of("/proc", String.valueOf(pid), "status"))) {
      String line = lines.filter(each -> each.startsWith(field)).findFirst().orElseThrow();
      return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String output(List<String> command) {
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " failed: " + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
