package dev.weir.analysis;

import dev.weir.verdicts.Comparison;

/** Where a request falls in the two-by-two table, named for what a switch to the shadow does. */
public enum Cell {
  BOTH_FLAG,
  /** Only the shadow holds it. */
  NEWLY_HELD,
  /** Only the authoritative screener holds it. */
  NEWLY_PASSED,
  NEITHER_FLAGS,
  /** Part of it was not read, so both hold it, though not both flag it. */
  HELD_ANYWAY,
  /** One side gave no valid answer, so it is outside the table. */
  UNAVAILABLE;

  public static Cell of(Comparison comparison) {
    return of(Row.Side.of(comparison.authoritative()), Row.Side.of(comparison.shadow()));
  }

  static Cell of(Row.Side authoritative, Row.Side shadow) {
    if (!authoritative.answered() || !shadow.answered()) {
      return UNAVAILABLE;
    }
    if (authoritative.holds() != shadow.holds()) {
      return shadow.holds() ? NEWLY_HELD : NEWLY_PASSED;
    }
    if (!shadow.holds()) {
      return NEITHER_FLAGS;
    }
    return authoritative.flagged() && shadow.flagged() ? BOTH_FLAG : HELD_ANYWAY;
  }

  public boolean isDisagreement() {
    return this == NEWLY_HELD || this == NEWLY_PASSED;
  }
}
