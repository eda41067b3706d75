package dev.weir.chunker;

/** Reads the ASCII numbers that escapes are made of. */
final class Numerals {
  private Numerals() {}

  /** The value of the digit here, or -1 if there is none. */
  static int digit(String text, int at, int radix) {
    return at < text.length() && text.charAt(at) < 0x80
        ? Character.digit(text.charAt(at), radix)
        : -1;
  }

  /** Where the digits that start here end. */
  static int end(String text, int start, int radix) {
    int end = start;
    while (digit(text, end, radix) >= 0) {
      end++;
    }
    return end;
  }

  /** The value of these digits, or -1 unless they all are digits and it is a code point. */
  static int value(String text, int start, int end, int radix) {
    int value = 0;
    for (int i = start; i < end; i++) {
      int digit = digit(text, i, radix);
      value = value * radix + digit;
      if (digit < 0 || value > Character.MAX_CODE_POINT) {
        return -1;
      }
    }
    return start < end ? value : -1;
  }
}
