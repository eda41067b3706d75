package dev.weir.analysis;

/** The requests that an analyst may want to see. */
public enum Subset {
  ALL,
  DISAGREEMENTS,
  /** Disagreements that can still be given a label. */
  UNSETTLED,
  /** Disagreements that have a label. */
  SETTLED,
  /** Those to label next, so that the random sample grows. */
  SAMPLE,
  LABELLED,
  UNAVAILABLE;

  public boolean includes(Row row, boolean labelled) {
    return switch (this) {
      case ALL -> true;
      case DISAGREEMENTS -> row.cell().isDisagreement();
      case UNSETTLED -> row.cell().isDisagreement() && row.kept() && !labelled;
      case SETTLED -> row.cell().isDisagreement() && labelled;
      case SAMPLE -> row.answered() && row.kept() && !labelled;
      case LABELLED -> labelled;
      case UNAVAILABLE -> !row.answered();
    };
  }
}
