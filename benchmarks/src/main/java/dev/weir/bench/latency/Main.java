package dev.weir.bench.latency;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Expected;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Load;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Samples;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.rig.Texts;
import dev.weir.bench.rig.Trial;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Publishes on a schedule, whatever has been answered, and times each request from when it was due
 * until a {@code read_committed} reader has its verdict.
 */
@Command(name = "latency")
public final class Main {
  private static final int CALL_MILLIS = 200;
  private static final int RATE = 50;
  private static final int LARGE_RATE = 5;
  private static final int LARGE = (1 << 20) - 100;

  @Option(names = "--seconds", description = "Seconds of each measurement. Default: 60.")
  private int seconds = 60;

  private final Random random = new Random(1);

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(CommandLine.populateCommand(new Main(), args)::run);
  }

  private void run(Rig rig) throws Exception {
    try (Trial trial = new Trial(rig, "latency")) {
      Child weir = trial.serve(Settings.scripted(rig, 64));
      String large = Texts.prose("large", LARGE);
      rig.provider().answerAfter(10);
      offer(trial, weir, 10 * RATE, seconds / 2, large);
      rig.provider().answerAfter(CALL_MILLIS);
      offer(trial, weir, RATE, seconds / 4, null);

      Samples usual = offer(trial, weir, RATE, seconds, null);
      double usualP99 = usual.millisAt(99) - CALL_MILLIS;
      Figures.atMost("time added at 50 a second, p50", usual.millisAt(50) - CALL_MILLIS, "ms", 20);
      Figures.atMost("time added at 50 a second, p99", usualP99, "ms", 75);

      Samples beside = offer(trial, weir, RATE, seconds, large);
      double besideP99 = beside.millisAt(99) - CALL_MILLIS;
      Figures.show("time added beside five 1 MiB requests a second, p99", besideP99, "ms");
      Figures.atMost("  over the usual time added", besideP99 / usualP99, "times", 3);
      Figures.atMost(
          "  with the call counted", beside.millisAt(99) / usual.millisAt(99), "times", 3);
    }
  }

  /** Ordinary requests arrive at random, as from many agents. Only they are timed. */
  private Samples offer(Trial trial, Child weir, int rate, int duration, @Nullable String large) {
    Map<String, Long> due = new HashMap<>();
    Map<String, Long> answered = new ConcurrentHashMap<>();
    trial.tally().onVerdict(answered::put);
    long start = System.nanoTime();
    long end = start + SECONDS.toNanos(duration);
    CompletableFuture<Void> stream =
        large == null
            ? CompletableFuture.completedFuture(null)
            : CompletableFuture.runAsync(() -> streamLarge(trial.load(), large, start, end));
    for (long next = start; next < end; next += (long) (random.nextExponential() * 1e9 / rate)) {
      Await.nanoTime(next);
      due.put(trial.load().ordinary(), next);
    }
    stream.join();
    trial.drain(weir);
    Samples samples = new Samples();
    due.forEach((id, then) -> samples.add(Objects.requireNonNull(answered.get(id)) - then));
    return samples;
  }

  private static void streamLarge(Load load, String large, long start, long end) {
    for (long next = start; next < end; next += SECONDS.toNanos(1) / LARGE_RATE) {
      Await.nanoTime(next);
      String id = load.nextId(Expected.TRUNCATED);
      load.request(id, Texts.withNewEnds(id, large));
    }
  }
}
