package dev.weir.policy;

import java.util.Locale;

/** How far an agent is trusted to act alone, from the loosest to the strictest. */
public enum Posture {
  /** Nothing is screened, and nobody approves ordinary steps. */
  DANGEROUS,
  /** Content is screened, and nobody approves ordinary steps. */
  AUTO,
  /** A person approves every step. */
  STRICT;

  /** The name in policy files and verdicts. */
  public String wireName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Which tool calls the harness must put to a person: {@code all} or {@code none}. */
  public String toolApprovals() {
    return this == STRICT ? "all" : "none";
  }

  boolean isLooserThan(Posture other) {
    return compareTo(other) < 0;
  }
}
