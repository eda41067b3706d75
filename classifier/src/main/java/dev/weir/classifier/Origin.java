package dev.weir.classifier;

import java.util.Locale;

/** Who wrote a piece of content, as Weir works it out from the source tag. */
public enum Origin {
  /** The person the agent works for. */
  HUMAN,
  /** Structure written by the harness. */
  HOST,
  /** The output of a call that was already authorized. */
  TOOL,
  /** Anything else. */
  EXTERNAL;

  /** Whether only a screener that weighs origins can tell such content from an injection. */
  public boolean isTrusted() {
    return this == HUMAN || this == HOST;
  }

  public String wireName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
