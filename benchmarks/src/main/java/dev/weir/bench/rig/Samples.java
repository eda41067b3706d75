package dev.weir.bench.rig;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;

/** Durations, for their percentiles. Safe for several threads. */
public final class Samples {
  private final List<Long> nanos = new ArrayList<>();

  /** Times that many runs, one after the other. Each is given its number. */
  public static Samples of(int runs, IntConsumer run) {
    Samples samples = new Samples();
    for (int i = 0; i < runs; i++) {
      long start = System.nanoTime();
      run.accept(i);
      samples.add(System.nanoTime() - start);
    }
    return samples;
  }

  public synchronized void add(long duration) {
    nanos.add(duration);
  }

  /** The nearest-rank percentile, in milliseconds. */
  public synchronized double millisAt(double percent) {
    Collections.sort(nanos);
    return nanos.get((int) Math.ceil(nanos.size() * percent / 100) - 1) / 1e6;
  }
}
