package dev.weir.chunker;

/** Text with no lone surrogate, so that it means the same in UTF-16, UTF-8 and JSON. */
public final class WellFormed {
  private static final char REPLACEMENT = 0xFFFD;

  private WellFormed() {}

  /** Replaces each lone surrogate with U+FFFD. The length, and so every offset, stays the same. */
  public static String of(String text) {
    char[] repaired = null;
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isSurrogate(text.charAt(i))) {
        continue;
      }
      if (splitsPair(text, i + 1)) {
        i++;
      } else {
        if (repaired == null) {
          repaired = text.toCharArray();
        }
        repaired[i] = REPLACEMENT;
      }
    }
    return repaired == null ? text : new String(repaired);
  }

  static boolean splitsPair(String text, int cut) {
    return cut > 0
        && cut < text.length()
        && Character.isSurrogatePair(text.charAt(cut - 1), text.charAt(cut));
  }
}
