package dev.weir.verdicts;

import java.util.Locale;

/** What a harness should do with content. */
public enum Decision {
  /**
   * Use it: all of it was read, apart from items marked skipped, and nothing was found. That is
   * weaker than safe, since a screener can miss an attack.
   */
  AUTO,
  /** Hold it for a person. */
  STRICT,
  /** It could not be checked. Hold it, or choose to use it behind the verdict's notice. */
  UNSCREENED,
  /** Use it: policy left all of it out. The verdict's tool approvals apply. */
  SKIPPED;

  /** Whether the content stays away from the agent unless somebody decides otherwise. */
  public boolean holds() {
    return this != AUTO && this != SKIPPED;
  }

  public String wireName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
