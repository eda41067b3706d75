package dev.weir.analysis;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Finds, among labels that were given for any reason, those that are a random sample.
 *
 * <p>A request's key is a digest, so the order of the keys is a shuffle that every tool agrees on.
 * A sample is the start of that order, up to the first request with no label. It counts in whole
 * blocks, so that labels given for another pair hardly ever make one or decide where it ends.
 *
 * <p>New traffic lands all through that order, unlabelled. So a sample may also be of the requests
 * that were compared before some moment, if those are the ones that the analyst drew from: they had
 * begun to label this pair by that moment, and labelled nothing later until the sample was whole.
 * Without this test, a burst of similar requests at the start could pass for a sample.
 */
final class Sampler {
  private static final long NOW = Long.MAX_VALUE;

  /**
   * Of the requests compared before {@code until}, all that come before some place in the order
   * have a label.
   *
   * @param length how many of {@link #labelled} come before that place
   * @param whole that place is the end
   */
  private record Run(long until, int length, boolean whole) {}

  private record Drawn(long until, List<Labelled> members) {}

  private final int block;
  private final List<Labelled> labelled = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private final LongStream.Builder times = LongStream.builder();
  private final BitSet hasLabel = new BitSet();
  private long firstUnlabelledAt = NOW;
  private int size;

  Sampler(int block) {
    this.block = block;
  }

  /** Like {@link #addUnlabelled}, it takes the requests in the order of their keys. */
  void add(Labelled request) {
    times.add(request.row().at());
    hasLabel.set(size++);
    labelled.add(request);
  }

  void addUnlabelled(Row row) {
    times.add(row.at());
    size++;
    if (row.at() < firstUnlabelledAt) {
      runs.add(new Run(firstUnlabelledAt, labelled.size(), false));
      firstUnlabelledAt = row.at();
    }
  }

  /**
   * The largest sample, and of equal ones the latest.
   *
   * @param everyLabel all of the pair's, in these requests or not
   */
  Sample finish(List<Labelled> everyLabel) {
    runs.add(new Run(firstUnlabelledAt, labelled.size(), true));
    Drawn best = new Drawn(NOW, List.of());
    for (Run run : runs) {
      Drawn drawn = draw(run, everyLabel);
      best = drawn.members().size() > best.members().size() ? drawn : best;
    }
    long until = best.until();
    int newer = (int) times.build().filter(at -> at >= until).count();
    int nextSize = Math.min(size, (best.members().size() / block + 1) * block);
    return new Sample(
        best.members(),
        newer == 0 ? null : Instant.ofEpochMilli(until),
        newer,
        nextSize - hasLabel.get(0, nextSize).cardinality());
  }

  private Drawn draw(Run run, List<Labelled> everyLabel) {
    long until = run.until();
    while (true) {
      List<Labelled> members = membersOf(run, until);
      if (members.isEmpty() || !wasDrawnBy(until, run, members)) {
        return new Drawn(NOW, List.of());
      }
      long movedOn = firstLabelOfLater(everyLabel, until);
      if (members.stream().allMatch(one -> one.label().at() < movedOn)) {
        return new Drawn(until, members);
      }
      // These were labelled as part of a later draw, which is not whole yet.
      until =
          members.stream()
              .filter(one -> one.label().at() >= movedOn)
              .mapToLong(one -> one.row().at())
              .min()
              .orElseThrow();
    }
  }

  /**
   * Labels that are older than their comparisons come before every moment of a replay, so they do
   * not show that the analyst drew from its start. Only blocks of all the requests are taken on
   * trust, since every pair's list of those is the same.
   */
  private static boolean wasDrawnBy(long until, Run run, List<Labelled> members) {
    boolean shared =
        !run.whole() && members.stream().anyMatch(one -> !one.row().cell().isDisagreement());
    return until == NOW
        || members.stream()
            .filter(one -> shared || one.label().at() >= one.row().at())
            .anyMatch(one -> one.label().at() <= until);
  }

  private List<Labelled> membersOf(Run run, long until) {
    List<Labelled> members =
        labelled.subList(0, run.length()).stream().filter(one -> one.row().at() < until).toList();
    return run.whole() ? members : members.subList(0, members.size() / block * block);
  }

  private static long firstLabelOfLater(List<Labelled> everyLabel, long until) {
    return everyLabel.stream()
        .filter(one -> one.row().at() >= until)
        .mapToLong(one -> one.label().at())
        .min()
        .orElse(NOW);
  }
}
