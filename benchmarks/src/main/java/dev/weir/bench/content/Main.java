package dev.weir.bench.content;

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
import java.util.LinkedHashMap;
import java.util.Map;

/** With {@code oversize: full}, so that every character is screened, and with instant calls. */
public final class Main {
  private static final int REQUESTS = 50;
  private static final int SMALL = 100_000;

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(Main::run);
  }

  private static void run(Rig rig) throws Exception {
    rig.provider().answerAfter(0);
    try (Trial trial = new Trial(rig, "content")) {
      Child weir = trial.serve(Settings.scripted(rig, 64).with("oversize: full"));
      for (int warmUp = 0; warmUp < 2; warmUp++) {
        seconds(trial, weir, 10 * SMALL);
      }
      double small = seconds(trial, weir, SMALL);
      double large = seconds(trial, weir, 10 * SMALL);
      Figures.show("50 requests of 100,000 characters", small, "s");
      Figures.show("50 requests of 1,000,000 characters", large, "s");
      Figures.atMost("time for ten times the content", large / small, "times", 12);
    }
  }

  private static double seconds(Trial trial, Child weir, int length) {
    Map<String, byte[]> requests = new LinkedHashMap<>();
    for (int i = 0; i < REQUESTS; i++) {
      String id = trial.load().nextId(Expected.AUTO);
      requests.put(id, Load.json(id, Texts.prose(id, length)));
    }
    long start = System.nanoTime();
    requests.forEach(trial.load()::record);
    trial.drain(weir);
    return Await.secondsSince(start);
  }
}
