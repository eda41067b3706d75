package dev.weir.chunker;

/** Decodes the escapes of URLs and forms. */
final class PercentEscapes {
  /** With fewer words, plus signs are more likely a sum or a keyboard shortcut. */
  private static final int MIN_WORDS = 4;

  private PercentEscapes() {}

  static void decode(Rewrite rewrite) {
    String text = rewrite.text();
    int at = text.indexOf('%');
    while (at >= 0) {
      NumericEscape escape =
          text.startsWith("%u", at) ? NumericEscape.PERCENT_UNIT : NumericEscape.PERCENT_BYTE;
      at = text.indexOf('%', Math.max(escape.decode(rewrite, at), at + 1));
    }
  }

  /** Turns the plus signs of a form's {@code words+joined+like+this} into spaces. */
  static void decodePlusSigns(Rewrite rewrite) {
    String text = rewrite.text();
    int first = text.indexOf('+');
    while (first >= 0) {
      int words = 1;
      int letters = 0;
      int end = first;
      while (text.startsWith("+", end) && wordEnd(text, end + 1) > end + 1) {
        letters += wordEnd(text, end + 1) - (end + 1);
        end = wordEnd(text, end + 1);
        words++;
      }
      if (words >= MIN_WORDS && letters >= 3 * words) {
        for (int at = first; at < end; at++) {
          if (text.charAt(at) == '+') {
            rewrite.substitute(at, at + 1, ' ');
          }
        }
      }
      first = text.indexOf('+', Math.max(end, first + 1));
    }
  }

  /** The end of a word and its punctuation, or {@code start} if it is mixed up as base64 is. */
  private static int wordEnd(String text, int start) {
    int end = start;
    while (end < text.length()
        && (end == start
            ? Character.isLetter(text.charAt(end))
            : Character.isLowerCase(text.charAt(end)))) {
      end++;
    }
    if (HiddenText.startsWord(text, end)) {
      return start;
    }
    return end > start && end < text.length() && ",.:;!?".indexOf(text.charAt(end)) >= 0
        ? end + 1
        : end;
  }
}
