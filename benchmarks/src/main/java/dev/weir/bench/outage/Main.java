package dev.weir.bench.outage;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Folders;
import dev.weir.bench.rig.Misbehaviour;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.rig.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Requests keep coming while every call fails. Weir's own disk must not grow with them. */
@Command(name = "outage")
public final class Main {
  private static final int RATE = 1_000;

  @Option(names = "--seconds", description = "The outage's length. Default: 60, four deadlines.")
  private int seconds = 60;

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(CommandLine.populateCommand(new Main(), args)::run);
  }

  private void run(Rig rig) throws Exception {
    try (Trial trial = new Trial(rig, "outage")) {
      Child weir = trial.serve(Settings.scripted(rig, 256).withScreener("on_outage: wait"));
      rig.provider().behave(Misbehaviour.FAIL);
      offer(trial, seconds / 4);
      long early = diskOf(rig, trial, weir);
      offer(trial, seconds - seconds / 4);
      long late = diskOf(rig, trial, weir);
      Figures.show("requests waiting at the end", (double) trial.load().sent(), "");
      Figures.show("calls made in the outage", (double) rig.provider().calls(), "");
      Figures.show("store, changelog and log, a quarter of the way in", early / 1024.0, "KiB");
      Figures.show("  growth from there to the end", (late - early) / 1024.0, "KiB");
      if (trial.tally().count() > 0) {
        throw new IllegalStateException("a verdict was given during the outage");
      }
      rig.provider().answerAfter(20);
      rig.provider().behave(Misbehaviour.NONE);
      long back = System.nanoTime();
      trial.awaitVerdicts(1, weir);
      Figures.show("from the provider's return to a verdict", Await.secondsSince(back), "s");
      trial.drain(weir);
      Figures.show("verdicts, each as it is with no outage", (double) trial.tally().count(), "");
    }
  }

  private static void offer(Trial trial, int duration) {
    long start = System.nanoTime();
    for (int second = 1; second <= duration; second++) {
      trial.load().backlog(RATE);
      Await.nanoTime(start + SECONDS.toNanos(second));
    }
  }

  private static long diskOf(Rig rig, Trial trial, Child weir) throws IOException {
    long bytes = Folders.bytesIn(trial.stateOf("a").toFile()) + Files.size(weir.log());
    try (var changelogs =
        Files.newDirectoryStream(rig.folder().resolve("kafka"), "*-changelog-*")) {
      for (Path partition : changelogs) {
        try (var segments = Files.newDirectoryStream(partition, "*.log")) {
          for (Path segment : segments) {
            bytes += segment.toFile().length();
          }
        }
      }
    }
    return bytes;
  }
}
