package dev.weir.bench.flood;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Expected;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Load;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.rig.Texts;
import dev.weir.bench.rig.Trial;
import java.io.IOException;
import java.util.function.Consumer;

/** Each flood is a backlog that a fresh process meets whole. It fails if that process ends. */
public final class Main {
  private static final int LARGEST = (1 << 20) - 100;

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(Main::run);
  }

  private static void run(Rig rig) throws Exception {
    flood(rig, "small invalid records", 200_000, Main::invalid);
    byte[] tooLarge = "x ".repeat(3_500_000).getBytes(UTF_8);
    flood(
        rig,
        "invalid records of 7 MB",
        100,
        load -> load.record(load.nextId(Expected.INVALID), tooLarge));
    String prose = Texts.prose("flood", LARGEST);
    flood(rig, "valid records of 1 MiB", 600, load -> valid(load, prose));
    // Each hidden character is an edit to remember, and each kept one takes two bytes of heap.
    String hidden = "\u0436a\u200b ".repeat(LARGEST / 7 - 4_000);
    flood(
        rig, "valid records of 1 MiB, full of hidden characters", 300, load -> valid(load, hidden));
  }

  private static void flood(Rig rig, String what, int count, Consumer<Load> publish)
      throws Exception {
    try (Trial trial = new Trial(rig, "flood" + count)) {
      for (int i = 0; i < count; i++) {
        publish.accept(trial.load());
      }
      trial.load().flush();
      Child weir = trial.serve(Settings.scripted(rig, 64));
      long start = System.nanoTime();
      trial.awaitVerdicts(count / 2, weir);
      double heap = weir.jvm().liveHeapMib();
      trial.drain(weir);
      Figures.show(Figures.number(count) + " " + what, Await.secondsSince(start), "s");
      Figures.show("  live heap halfway", heap, "MiB");
      Figures.show("  peak resident memory", weir.jvm().peakResidentMib(), "MiB");
    }
  }

  private static void valid(Load load, String content) {
    String id = load.nextId(Expected.TRUNCATED);
    load.request(id, Texts.withNewEnds(id, content));
  }

  private static void invalid(Load load) {
    String id = load.nextId(Expected.INVALID);
    byte[] value =
        switch ((int) (load.sent() % 5)) {
          case 0 -> null;
          case 1 -> new byte[] {(byte) 0xff, (byte) 0xfe, 0, 1};
          case 2 -> ("{\"x\":" + "[".repeat(2_000)).getBytes(UTF_8);
          case 3 -> "{\"content\":\"a\",\"content\":\"b\"}".getBytes(UTF_8);
          default -> ("{\"id\":\"" + id + "\",\"items\":[]}").getBytes(UTF_8);
        };
    load.record(id, value);
  }
}
