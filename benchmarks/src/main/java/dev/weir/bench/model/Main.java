package dev.weir.bench.model;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Expected;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Samples;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.rig.Texts;
import dev.weir.bench.rig.Trial;
import dev.weir.classifier.Chunk;
import dev.weir.classifier.Origin;
import dev.weir.local.LocalClassifier;
import dev.weir.local.LocalConfig;
import java.io.IOException;

/** Times the model alone in this JVM, and then weighs a whole {@code weir run} that uses it. */
public final class Main {
  private static final int LENGTH = 1_000;
  private static final int REQUESTS = 600;

  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    long start = System.nanoTime();
    try (LocalClassifier model = LocalClassifier.load(LocalConfig.BUILT_IN)) {
      Figures.atMost("loading, in a fresh JVM", Await.secondsSince(start), "s", 2);
      time(model, "warm-up", 50);
      Samples samples = time(model, "timed", 200);
      Figures.atMost("1,000 characters, p50", samples.millisAt(50), "ms", 30);
      Figures.show("1,000 characters, p99", samples.millisAt(99), "ms");
    }
    Rig.main(Main::wholeProcess);
  }

  private static Samples time(LocalClassifier model, String seed, int runs)
      throws InterruptedException {
    Samples samples = new Samples();
    for (int i = 0; i < runs; i++) {
      Chunk chunk = Chunk.of("web", Origin.EXTERNAL, Texts.prose(seed + i, LENGTH));
      long start = System.nanoTime();
      model.classify(chunk);
      samples.add(System.nanoTime() - start);
    }
    return samples;
  }

  private static void wholeProcess(Rig rig) throws Exception {
    try (Trial trial = new Trial(rig, "model")) {
      for (int i = 0; i < REQUESTS; i++) {
        String id = trial.load().nextId(Expected.SCORED);
        trial.load().request(id, Texts.prose(id, LENGTH));
      }
      Child weir = trial.serve(Settings.local());
      long start = System.nanoTime();
      trial.drain(weir);
      Figures.show(
          "weir run, requests of 1,000 characters", REQUESTS / Await.secondsSince(start), "/s");
      Figures.atMost("  peak resident memory", weir.jvm().peakResidentMib(), "MiB", 1_024);
    }
  }
}
