package dev.weir.analysis;

import dev.weir.verdicts.Comparison;

/** Where a request falls in the two-by-two table, named for what a switch to the shadow does. */
public enum Cell {
  BOTH_FLAG,
  /** Only the shadow flags it. */
  NEWLY_HELD,
  /** Only the authoritative screener flags it. */
  NEWLY_PASSED,
  NEITHER_FLAGS,
  /** One side gave no valid answer, so it is outside the table. */
  UNAVAILABLE;

  public static Cell of(Comparison comparison) {
    boolean flagged = comparison.authoritative().flagged();
    return switch (comparison.status()) {
      case AGREE -> flagged ? BOTH_FLAG : NEITHER_FLAGS;
      case DISAGREE -> flagged ? NEWLY_PASSED : NEWLY_HELD;
      case UNAVAILABLE -> UNAVAILABLE;
    };
  }

  public boolean isDisagreement() {
    return this == NEWLY_HELD || this == NEWLY_PASSED;
  }
}
