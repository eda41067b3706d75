package dev.weir.bench.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Times the real launcher against the default {@code weir dev}, in a repository and with a home of
 * its own. It needs bubblewrap, socat, git and curl.
 */
public final class Main {
  private static final int WARM_UP = 5;
  private static final int RUNS = 15;
  private static final int MEBIBYTES = 512;
  private static final double AIM_MILLIS = 500;
  private static final double AIM_PERCENT = 50;

  private final Path workspace;
  private final Map<String, String> env;

  private record Download(double mebibytesASecond, double peakMebibytes) {}

  private Main(Path folder) throws IOException {
    workspace = Files.createDirectory(folder.resolve("workspace"));
    String home = Files.createDirectory(folder.resolve("home")).toString();
    String jar = Path.of("app/target/weir.jar").toAbsolutePath().toString();
    env = Map.of("HOME", home, "XDG_STATE_HOME", home, "XDG_CACHE_HOME", home, "WEIR_JAR", jar);
  }

  public static void main(String[] args) throws IOException {
    Rig.main(rig -> new Main(rig.folder()).run(rig));
  }

  private void run(Rig rig) throws Exception {
    rig.broker().kill();
    Path folder = rig.folder();
    Path policy = folder.resolve("policy.yaml");
    Files.writeString(policy, "org: {sandbox: {addresses: [" + Downloads.ADDRESS + "]}}");
    Path config = Files.writeString(folder.resolve("weir.yaml"), "policy_file: " + policy);
    String data = "--data=" + folder.resolve("dev");
    rig.weir("dev", env, "", "dev", "--port=0", "--http-port=0", data, "--config=" + config)
        .awaitReady();
    finish(start(false, "git", "init", "-q"));

    double bare = medianMillis(false, "true");
    Figures.atMost("added to true, median", medianMillis(true, "true") - bare, "ms", AIM_MILLIS);
    Figures.show(
        "added to echo, whose output is screened", medianMillis(true, "echo", "hi") - bare, "ms");
    String secure = Downloads.secure(folder);
    String plain = Downloads.plain();
    compare("HTTPS", secure, "/dev/null");
    compare("plain HTTP to a file", plain, "download");
    compare("plain HTTP, thrown away", plain, "/dev/null");
    for (int size : List.of(MEBIBYTES / 2, MEBIBYTES * 4)) {
      double peak = download(true, plain + size, "/dev/null").peakMebibytes();
      Figures.show("peak memory of weir exec, for " + size + " MiB", peak, "MiB");
    }
  }

  private double medianMillis(boolean sandboxed, String... command) throws Exception {
    Samples samples = new Samples();
    for (int i = -WARM_UP; i < RUNS; i++) {
      long start = System.nanoTime();
      finish(start(sandboxed, command));
      if (i >= 0) {
        samples.add(System.nanoTime() - start);
      }
    }
    return samples.millisAt(50);
  }

  /** The two take turns, so that a busy moment slows both. */
  private void compare(String name, String server, String target) throws Exception {
    double[] direct = new double[3];
    double[] proxied = new double[3];
    for (int i = 0; i < 3; i++) {
      direct[i] = download(false, server + MEBIBYTES, target).mebibytesASecond();
      proxied[i] = download(true, server + MEBIBYTES, target).mebibytesASecond();
    }
    Arrays.sort(direct);
    Arrays.sort(proxied);
    Figures.show(name + ", direct", direct[1], "MiB/s");
    Figures.show("  through the proxy", proxied[1], "MiB/s");
    Figures.atLeast("  of the direct rate", 100 * proxied[1] / direct[1], "%", AIM_PERCENT);
  }

  /** The rate is curl's own, from the first byte to the last. */
  private Download download(boolean sandboxed, String url, String target) throws Exception {
    String figures = "%{size_download} %{time_starttransfer} %{time_total}";
    Process process = start(sandboxed, "curl", "-fsSk", "-o", target, "-w", figures, url);
    double peak = 0;
    while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakMebibytes(process));
    }
    double[] said =
        Arrays.stream(finish(process).split(" ")).mapToDouble(Double::parseDouble).toArray();
    Files.deleteIfExists(workspace.resolve("download"));
    return new Download(said[0] / (1 << 20) / (said[2] - said[1]), peak);
  }

  private Process start(boolean sandboxed, String... command) throws IOException {
    List<String> words = new ArrayList<>();
    if (sandboxed) {
      words.addAll(
          List.of(Path.of("app/src/main/sh/weir").toAbsolutePath().toString(), "exec", "--"));
    }
    words.addAll(List.of(command));
    ProcessBuilder builder = new ProcessBuilder(words).directory(workspace.toFile());
    builder.environment().keySet().retainAll(List.of("PATH", "JAVA_HOME"));
    builder.environment().putAll(env);
    return builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  private static String finish(Process process) throws IOException, InterruptedException {
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException("a command ended with status " + process.exitValue());
    }
    return printed;
  }

  private static double peakMebibytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM"))
          .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
