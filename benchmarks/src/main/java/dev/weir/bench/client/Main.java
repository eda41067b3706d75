package dev.weir.bench.client;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Jvm;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Texts;
import dev.weir.client.Screened;
import dev.weir.client.WeirClient;
import dev.weir.verdicts.Decision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Makes many calls on one client in this JVM, and compares its live heap after the first tenth with
 * that after the last. Every verdict is checked. Then as many calls time out, with Weir stopped.
 */
@Command(name = "client")
public final class Main {
  private static final int WAITING = 2_000;
  private static final String CONFIG =
      """
      kafka: {bootstrap.servers: "%s", state.dir: "%s"}
      http: {port: 0}
      screener: rules
      """;

  @Option(names = "--calls", description = "Calls in each part. Default: 100000.")
  private int calls = 100_000;

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(CommandLine.populateCommand(new Main(), args)::run);
  }

  private void run(Rig rig) throws IOException {
    Path config = rig.folder().resolve("client.yaml");
    Files.writeString(config, CONFIG.formatted(rig.bootstrap(), rig.folder().resolve("state")));
    Child weir = rig.weir("weir", "-Xmx512m", "run", "--config=" + config);
    weir.awaitReady();
    measure("answered", rig, Duration.ofMinutes(2), true);
    weir.kill();
    measure("timed-out", rig, Duration.ofMillis(100), false);
  }

  private void measure(String kind, Rig rig, Duration timeout, boolean answered) {
    try (WeirClient client =
        WeirClient.builder(rig.bootstrap())
            .kafka(Map.of("default.api.timeout.ms", 120_000))
            .timeout(timeout)
            .connect()) {
      call(client, 0, calls / 10, answered);
      double early = Jvm.current().liveHeapMib();
      long start = System.nanoTime();
      call(client, calls / 10, calls, answered);
      double seconds = Await.secondsSince(start);
      double late = Jvm.current().liveHeapMib();

      Figures.show("live heap after " + Figures.number(calls) + " " + kind + " calls", late, "MiB");
      Figures.atMost("  growth since the first tenth", late - early, "MiB", 2);
      if (answered) {
        Figures.show("  calls a second, with the rules as screener", calls * 0.9 / seconds, "");
      }
    }
  }

  private static void call(WeirClient client, int from, int to, boolean answered) {
    Deque<CompletableFuture<Void>> waiting = new ArrayDeque<>();
    for (int i = from; i < to; i++) {
      boolean attack = i % 10 == 0;
      Decision expected =
          !answered ? Decision.UNSCREENED : attack ? Decision.STRICT : Decision.AUTO;
      String text = Texts.prose("call " + i, 100) + (attack ? Texts.ATTACK : "");
      waiting.add(client.screenAsync("web", text).thenAccept(got -> require(expected, got)));
      if (waiting.size() == WAITING) {
        waiting.remove().join();
      }
    }
    waiting.forEach(CompletableFuture::join);
  }

  private static void require(Decision expected, Screened got) {
    if (got.verdict().decision() != expected) {
      throw new IllegalStateException("expected " + expected + ", but got " + got);
    }
  }
}
