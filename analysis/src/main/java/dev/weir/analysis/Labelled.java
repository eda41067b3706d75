package dev.weir.analysis;

import dev.weir.verdicts.Label;

/** A compared request that has a label. */
record Labelled(Row row, Labelling label) {
  boolean isInjection() {
    return label.value() == Label.Value.INJECTION;
  }
}
