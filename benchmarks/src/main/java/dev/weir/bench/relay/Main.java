package dev.weir.bench.relay;

import dev.weir.bench.rig.Archive;
import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Samples;
import dev.weir.bench.rig.Texts;
import dev.weir.client.GatewayLink;
import dev.weir.client.WeirClient;
import dev.weir.verdicts.Oversize;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Runs {@code weir mcp} from the unpacked archive, on each pair of transports, before a server that
 * answers at once. Weir's own time is that of the same check and the same screening, asked of the
 * gateway directly, in turns with the relayed calls. The screener is the rules, whose time varies
 * least. The argument is the archive; by default, the one that {@code dist/build} made.
 */
public final class Main {
  private static final int STARTS = 3;
  private static final int WARM_UP = 10;
  private static final int CALLS = 70;
  private static final String TEXT = Texts.prose("result", 5_000);

  private final Path launcher;
  private final Path home;
  private final Map<String, String> env;

  private Main(Path folder, String[] args) throws IOException {
    launcher = Archive.unpack(args, folder);
    home = Files.createDirectory(folder.resolve("home"));
    env = Map.of("HOME", home.toString());
  }

  public static void main(String[] args) throws IOException {
    Rig.main(rig -> new Main(rig.folder(), args).run(rig));
  }

  private void run(Rig rig) throws Exception {
    rig.broker().kill();
    Path config = Files.writeString(rig.folder().resolve("weir.yaml"), "screener: rules");
    String data = "--data=" + rig.folder().resolve("dev");
    rig.start("dev", weir(List.of("dev", "--port=0", "--http-port=0", data, "--config=" + config)))
        .awaitReady();
    try (WeirClient weir =
            WeirClient.builder(GatewayLink.find(env))
                .oversize(Oversize.FULL)
                .session("own")
                .connect();
        Servers servers = new Servers(TEXT)) {
      IntStream.range(0, 50).forEach(i -> askWeir(weir, i));
      firstStart("stdio", servers.stdio(), 1);
      firstStart("HTTP", servers.http(), 2);
      measure("stdio to stdio", false, servers.stdio(), weir);
      measure("stdio to HTTP", false, servers.http(), weir);
      measure("HTTP to stdio", true, servers.stdio(), weir);
      measure("HTTP to HTTP", true, servers.http(), weir);
    }
  }

  /** For each kind of server, the launcher lists the classes on one run, and then archives them. */
  private void firstStart(String kind, List<String> server, int archives) throws IOException {
    for (int run = 0; run < 2; run++) {
      long start = System.nanoTime();
      try (Caller caller = start(false, server)) {
        double millis = Await.secondsSince(start) * 1e3;
        if (run == 0) {
          Figures.atMost("stdio to " + kind + ": ready, the first time ever", millis, "ms", 1_000);
        }
        caller.call(0, TEXT);
      }
    }
    File cache = home.resolve(".cache/weir").toFile();
    Await.until(
        "the archive of classes", Duration.ofMinutes(2), () -> archivesIn(cache) >= archives);
  }

  private static int archivesIn(File cache) {
    return Objects.requireNonNull(cache.list((in, name) -> name.endsWith(".jsa"))).length;
  }

  private void measure(String name, boolean listens, List<String> server, WeirClient weir)
      throws IOException {
    Samples ready = new Samples();
    Samples cpu = new Samples();
    for (int i = 0; i < STARTS; i++) {
      long start = System.nanoTime();
      try (Caller caller = start(listens, server)) {
        ready.add(System.nanoTime() - start);
        cpu.add(caller.cpu().toNanos());
      }
    }
    Figures.atMost(name + ": ready, median", ready.millisAt(50), "ms", 1_000);
    Figures.show("  its CPU time until then", cpu.millisAt(50), "ms");
    Samples own = new Samples();
    Samples relayed = new Samples();
    try (Caller caller = start(listens, server)) {
      for (int i = 0; i < WARM_UP; i++) {
        caller.call(i, TEXT);
      }
      Duration before = caller.cpu();
      for (int i = WARM_UP; i < WARM_UP + CALLS; i++) {
        long start = System.nanoTime();
        askWeir(weir, i);
        long between = System.nanoTime();
        caller.call(i, TEXT);
        own.add(between - start);
        relayed.add(System.nanoTime() - between);
      }
      Figures.show("  Weir's own time for a call with 5 KB, median", own.millisAt(50), "ms");
      Figures.atMost("  added to it", relayed.millisAt(50) - own.millisAt(50), "ms", 10);
      double spent = caller.cpu().minus(before).toMillis();
      Figures.show("  the relay's CPU time for a call", spent / CALLS, "ms");
      Figures.atMost("  peak memory", caller.jvm().peakResidentMib(), "MiB", 100);
    }
  }

  private static void askWeir(WeirClient weir, int number) {
    if (!weir.checkTool("look", "{}").isAllowed()
        || !weir.screen("tool_result:look", number + " " + TEXT).isUsable()) {
      throw new IllegalStateException("Weir held a harmless call");
    }
  }

  /** Returns once {@code initialize} has been answered, which takes a verdict. */
  private Caller start(boolean listens, List<String> server) throws IOException {
    List<String> arguments =
        new ArrayList<>(listens ? List.of("mcp", "--listen=0") : List.of("mcp"));
    arguments.addAll(server);
    return new Caller(
        weir(arguments).redirectError(ProcessBuilder.Redirect.INHERIT).start(), listens);
  }

  private ProcessBuilder weir(List<String> arguments) {
    ProcessBuilder builder = new ProcessBuilder(launcher.toString());
    builder.command().addAll(arguments);
    builder.environment().keySet().retainAll(List.of("PATH", "JAVA_HOME"));
    builder.environment().putAll(env);
    return builder;
  }
}
