package dev.weir.topology;

import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Verdict;

/**
 * Hears of each answer on the stream thread, just before its commit. After a crash it may hear of
 * one twice, so it serves counters and never decisions. It must be quick, and must not throw.
 */
public interface Observer {
  Observer NONE = new Observer() {};

  default void onVerdict(Verdict verdict) {}

  default void onDecision(ActionDecision decision) {}

  default void onComparison(Comparison comparison) {}
}
