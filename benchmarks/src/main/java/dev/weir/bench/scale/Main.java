package dev.weir.bench.scale;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.rig.Trial;
import java.io.IOException;
import java.time.Duration;

/** Each instance has 64 slots and 200 ms calls, so slots bind it and not the processor. */
public final class Main {
  private static final Duration WINDOW = Duration.ofSeconds(15);

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(Main::run);
  }

  private static void run(Rig rig) throws Exception {
    try (Trial trial = new Trial(rig, "scale")) {
      trial.load().backlog(120_000);
      Settings settings = Settings.scripted(rig, 64);
      // A used changelog, since Streams is slower to move a partition that has a long one.
      rig.provider().answerAfter(0);
      trial.awaitVerdicts(50_000, trial.serve(settings));
      rig.provider().answerAfter(200);
      Await.millis(2_000);
      double one = trial.tally().rateOver(WINDOW);
      trial.start("b", settings).awaitReady();
      Await.millis(20_000); // The second JVM starts cold.
      double two = trial.tally().rateOver(WINDOW);
      trial.tally().requireRight();
      Figures.show("one instance", one, "/s");
      Figures.show("two instances", two, "/s");
      Figures.atLeast("  over one", two / one, "times", 1.8);
    }
  }
}
