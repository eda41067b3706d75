package dev.weir.client;

import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Verdict;

/** Held content was asked for. The message is fixed text, so it may reach an agent. */
public final class ContentHeldException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ContentHeldException(Verdict verdict) {
    super("the content is held: " + describe(verdict));
  }

  static String describe(Verdict verdict) {
    Reason reason = verdict.reason();
    return verdict.decision().wireName() + (reason == null ? "" : " (" + reason.wireName() + ")");
  }
}
