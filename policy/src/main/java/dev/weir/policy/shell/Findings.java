package dev.weir.policy.shell;

import org.jspecify.annotations.Nullable;

/** Receives what unwrapping finds, in the order in which it would run. */
interface Findings {
  void command(Call call);

  void hazard(Hazard hazard, @Nullable String matched);
}
