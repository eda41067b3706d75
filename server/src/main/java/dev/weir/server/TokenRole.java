package dev.weir.server;

import java.util.Locale;

/** What an HTTP token is for. */
public enum TokenRole {
  /** Screens content, checks actions and awaits reviews. */
  AGENT,
  /** Reads held content, reviews it, and grants or revokes commands. */
  REVIEWER,
  /** Reads content, compares screeners and labels. */
  ANALYST;

  public String wireName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
