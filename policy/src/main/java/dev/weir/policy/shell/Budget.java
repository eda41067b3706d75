package dev.weir.policy.shell;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Bounds the time, memory and stack spent on one command. It counts work and reads no clock, so a
 * busy machine gives the same answers as an idle one. A unit is about one character handled.
 */
final class Budget {
  static final int ITEM = 8;
  static final int STEP = 64;
  static final int SCRIPT = 512;

  private static final int TOTAL = 4_000_000;
  private static final int OUTLINE_CHARACTER = 1024;
  private static final int MAX_DEPTH = 96;

  private final Set<String> outlines = new HashSet<>();
  private long left;
  private int depth;

  Budget() {
    this(0);
  }

  /** For a text with many commands, which may take more than one does. */
  Budget(long extra) {
    left = TOTAL + extra;
  }

  boolean isSpent() {
    return left < 0;
  }

  /** Counts work that is already done, so that only the next piece is refused. */
  void note(long units) {
    left -= units;
  }

  void spend(long units) {
    left -= units;
    if (left < 0) {
      throw new UnknownEffectException(Hazard.TOO_COMPLEX);
    }
  }

  /** Charges for parsing, which is costly except for short outlines, since those are cached. */
  void spendOnGrammar(String outline) {
    spend(STEP + (long) ITEM * outline.length());
    if (outline.length() > Grammar.MAX_REMEMBERED_LENGTH || outlines.add(outline)) {
      spend((outline.length() + 4L) * OUTLINE_CHARACTER);
    }
  }

  /** Runs one level of recursion, and limits the depth. All recursive code must use it. */
  <T> T deeper(Supplier<T> work) {
    if (depth == MAX_DEPTH) {
      throw new UnknownEffectException(Hazard.TOO_COMPLEX);
    }
    depth++;
    try {
      return work.get();
    } finally {
      depth--;
    }
  }
}
