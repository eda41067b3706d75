package dev.weir.bench.demo;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import java.io.IOException;

/** Runs the demo once, already built, with no other process of the benchmarks beside it. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(Main::run);
  }

  private static void run(Rig rig) {
    rig.broker().kill();
    long start = System.nanoTime();
    int status = rig.weir("demo", "", "demo").awaitExit();
    if (status != 0) {
      throw new IllegalStateException("the demo ended with status " + status);
    }
    Figures.atMost("weir demo", Await.secondsSince(start), "s", 30);
  }
}
