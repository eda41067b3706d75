package dev.weir.mcp;

import dev.weir.client.WeirException;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Verdict;

/**
 * Why content does not go on.
 *
 * @param notice what the agent gets in its place; it has no word of the content or the screener
 * @param isOutage nothing was found in it, since Weir or its screener gave no answer
 */
record Hold(String notice, boolean isOutage) {
  static Hold of(Verdict verdict) {
    boolean unanswered =
        verdict.reason() == Reason.SCREEN_UNAVAILABLE || verdict.reason() == Reason.EXPIRED;
    return new Hold(Handover.noticeFor(verdict.id()), unanswered);
  }

  static Hold of(WeirException fault) {
    return new Hold(Handover.HELD_NOTICE + " [" + fault.getMessage() + "]", true);
  }
}
