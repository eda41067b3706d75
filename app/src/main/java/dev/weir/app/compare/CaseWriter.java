package dev.weir.app.compare;

import dev.weir.analysis.Pair;
import dev.weir.analysis.archive.Case;

/** One way to print requests. */
interface CaseWriter {
  default void start() {}

  default void startPair(Pair pair) {}

  void write(Case found);

  default void finish() {}
}
