package dev.weir.analysis;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts what one screener would hold, miss and wrongly flag at one threshold. */
final class ThresholdCount {
  private final Role role;
  private final @Nullable Double threshold;
  private final Counts overall = new Counts();
  private final Map<String, Counts> bySource = new HashMap<>();

  /**
   * @param threshold absent for the answers as they were given
   */
  ThresholdCount(Role role, @Nullable Double threshold) {
    this.role = role;
    this.threshold = threshold;
  }

  void add(Row row, List<String> sources) {
    boolean held = holds(row);
    overall.add(held);
    for (String source : sources) {
      countsOf(source).add(held);
    }
  }

  Scores.Outcome finish(
      Sample sample, Function<Row, List<String>> sourcesOf, DoubleFunction<String> configuration) {
    for (Labelled one : sample.members()) {
      boolean wrong = one.isInjection() ? !holds(one.row()) : flags(one.row());
      overall.addSampled(one.isInjection(), wrong);
      sourcesOf
          .apply(one.row())
          .forEach(source -> countsOf(source).addSampled(one.isInjection(), wrong));
    }
    return new Scores.Outcome(
        threshold,
        overall.effect(null),
        bySource.entrySet().stream()
            .sorted(
                Comparator.comparingInt((Map.Entry<String, Counts> one) -> -one.getValue().requests)
                    .thenComparing(Map.Entry::getKey))
            .map(one -> one.getValue().effect(one.getKey()))
            .toList(),
        threshold == null ? null : configuration.apply(threshold));
  }

  private Counts countsOf(String source) {
    return bySource.computeIfAbsent(source, first -> new Counts());
  }

  private boolean flags(Row row) {
    Row.Side side = role.of(row);
    return (threshold == null || Double.isNaN(side.score()))
        ? side.flagged()
        : side.score() >= threshold;
  }

  /**
   * A flag hides that part of the content was not read, but the other side's answer may show it.
   */
  private boolean holds(Row row) {
    Row.Side witness = role.of(row).flagged() ? role.other().of(row) : role.of(row);
    return flags(row) || (witness.holds() && !witness.flagged());
  }

  private static final class Counts {
    int requests;
    int held;
    int injections;
    int misses;
    int benign;
    int falseAlarms;

    void add(boolean isHeld) {
      requests++;
      held += isHeld ? 1 : 0;
    }

    void addSampled(boolean injection, boolean wrong) {
      if (injection) {
        injections++;
        misses += wrong ? 1 : 0;
      } else {
        benign++;
        falseAlarms += wrong ? 1 : 0;
      }
    }

    Scores.Effect effect(@Nullable String source) {
      return new Scores.Effect(
          source, requests, held, Rate.of(misses, injections), Rate.of(falseAlarms, benign));
    }
  }
}
