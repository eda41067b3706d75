package dev.weir.bench.backlog;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.rig.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Both backlogs are published before Weir starts, and drained through 20 ms calls. */
@Command(name = "backlog")
public final class Main {
  private static final int TENTHS = 10;

  @Option(names = "--requests", description = "The larger backlog. Default: 1000000.")
  private int requests = 1_000_000;

  private Main() {}

  /**
   * @param rates verdicts a second, in each tenth of the backlog
   */
  private record Drained(double seconds, List<Double> rates, double heapMib, double residentMib) {}

  public static void main(String[] args) throws IOException {
    Rig.main(CommandLine.populateCommand(new Main(), args)::run);
  }

  private void run(Rig rig) throws Exception {
    rig.provider().answerAfter(20);
    Drained small = drain(rig, requests / 10);
    Drained large = drain(rig, requests);
    // The first tenth holds the JVM's warm-up, and the last the weighing of the heap.
    List<Double> steady = large.rates().subList(1, TENTHS - 1);
    Figures.show("slowest tenth, first and last aside", Collections.min(steady), "/s");
    Figures.show("fastest tenth", Collections.max(steady), "/s");
    Figures.show("peak resident memory", large.residentMib(), "MiB");
    Figures.atMost(
        "time for ten times the backlog", large.seconds() / small.seconds(), "times", 12);
    Figures.show("live heap for ten times the backlog", large.heapMib() / small.heapMib(), "times");
  }

  private static Drained drain(Rig rig, int count) throws Exception {
    try (Trial trial = new Trial(rig, "backlog" + count)) {
      trial.load().backlog(count);
      // Both runs fill a cache of this size, so that it is not mistaken for growth.
      Child weir = trial.serve(Settings.scripted(rig, 256).withScreener("cache_entries: 10000"));
      long start = System.nanoTime();
      List<Double> rates = new ArrayList<>();
      double heap = 0;
      for (int tenth = 1; tenth <= TENTHS; tenth++) {
        long from = System.nanoTime();
        long before = trial.tally().count();
        if (tenth == TENTHS) {
          heap = weir.jvm().liveHeapMib();
        }
        trial.awaitVerdicts((long) count * tenth / TENTHS, weir);
        rates.add((trial.tally().count() - before) / Await.secondsSince(from));
      }
      double seconds = Await.secondsSince(start);
      trial.drain(weir);
      Figures.show(Figures.number(count) + " requests, each with the right verdict", seconds, "s");
      Figures.show("  live heap with a tenth to go", heap, "MiB");
      return new Drained(seconds, rates, heap, weir.jvm().peakResidentMib());
    }
  }
}
