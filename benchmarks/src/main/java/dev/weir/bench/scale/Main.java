package dev.weir.bench.scale;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.rig.Trial;
import java.io.IOException;
import java.time.Duration;

/** Each instance has 64 slots and 200 ms calls, so slots bind it and not the processor. */
public final class Main {
  private static final Duration WINDOW = Duration.ofSeconds(15);
  private static final int WARM_UP = 50_000;
  private static final int MEASURED = 15_000;

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(Main::run);
  }

  private static void run(Rig rig) throws Exception {
    try (Trial trial = new Trial(rig, "scale")) {
      Settings settings = Settings.scripted(rig, 64);
      double one = warmRate(rig, trial, trial.serve(settings), 1);
      // It meets a used changelog, which matters: Streams is slower to move a long one.
      Child second = trial.start("b", settings);
      second.awaitReady();
      double two = warmRate(rig, trial, second, 2);
      Figures.show("one instance", one, "/s");
      Figures.show("two instances", two, "/s");
      Figures.atLeast("  over one", two / one, "times", 1.8);
    }
  }

  /** Instant calls come first, since a JVM that has just started is bound by its compiler. */
  private static double warmRate(Rig rig, Trial trial, Child newest, int instances) {
    rig.provider().answerAfter(0);
    trial.load().backlog(WARM_UP * instances);
    trial.drain(newest);
    rig.provider().answerAfter(200);
    trial.load().backlog(MEASURED * instances);
    Await.millis(3_000);
    double rate = trial.tally().rateOver(WINDOW);
    trial.tally().requireRight();
    return rate;
  }
}
