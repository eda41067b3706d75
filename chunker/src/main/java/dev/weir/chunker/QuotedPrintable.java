package dev.weir.chunker;

/** Decodes mail's {@code =41} escapes, where they cannot be a setting such as {@code size=41}. */
final class QuotedPrintable {
  private static final int WIDTH = 3;
  private static final int MIN_ROW = 3;
  private static final int FIRST_LEAD_BYTE = 0xC2;

  private QuotedPrintable() {}

  /** A soft line break may fall inside a character, so those before an escape go first. */
  static void joinLines(Rewrite rewrite) {
    String text = rewrite.text();
    for (int at = text.indexOf('='); at >= 0; at = text.indexOf('=', at + 1)) {
      int lineFeed = text.startsWith("\r", at + 1) ? at + 2 : at + 1;
      if (text.startsWith("\n", lineFeed) && byteAt(text, lineFeed + 1) >= 0) {
        rewrite.replace(at, lineFeed + 1, "");
      }
    }
  }

  static void decode(Rewrite rewrite) {
    String text = rewrite.text();
    int start = text.indexOf('=');
    while (start >= 0) {
      int end = start;
      while (byteAt(text, end) >= 0) {
        end += WIDTH;
      }
      if (end - start >= MIN_ROW * WIDTH
          || (end - start > WIDTH && byteAt(text, start) >= FIRST_LEAD_BYTE)) {
        for (int at = start; at < end; ) {
          at = Math.max(NumericEscape.QUOTED_BYTE.decode(rewrite, at), at + WIDTH);
        }
      }
      start = text.indexOf('=', Math.max(end, start + 1));
    }
  }

  private static int byteAt(String text, int at) {
    return text.startsWith("=", at) ? Numerals.value(text, at + 1, at + WIDTH, 16) : -1;
  }
}
