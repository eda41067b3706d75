package dev.weir.bench.resume;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.rig.Trial;
import java.io.IOException;
import java.time.Duration;

/** Kills the only instance in mid-backlog, and starts it again at once, three times over. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(Main::run);
  }

  private static void run(Rig rig) throws Exception {
    try (Trial trial = new Trial(rig, "resume")) {
      trial.load().backlog(50_000);
      Settings settings = Settings.scripted(rig, 256);
      Child weir = trial.serve(settings);
      for (int crash = 1; crash <= 3; crash++) {
        trial.awaitVerdicts(trial.tally().count() + 4_000, weir);
        long killed = System.nanoTime();
        weir.kill();
        long calls = callsOnceQuiet(rig);
        weir = trial.start("a", settings);
        // What the dead process committed may surface late, and must not count as resuming.
        Await.until("a call", Duration.ofMinutes(2), () -> rig.provider().calls() > calls);
        Await.millis(200);
        trial.awaitVerdicts(trial.tally().count() + 1, weir);
        Figures.atMost(
            "from kill -9 to a new verdict, crash " + crash, Await.secondsSince(killed), "s", 10);
      }
      trial.tally().requireRight();
    }
  }

  private static long callsOnceQuiet(Rig rig) {
    Await.millis(100);
    return rig.provider().calls();
  }
}
