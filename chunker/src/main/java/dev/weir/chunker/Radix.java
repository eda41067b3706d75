package dev.weir.chunker;

import java.util.Arrays;

/** An encoding of bytes as digits, and the ways in which people break its runs into pieces. */
enum Radix {
  HEX(4, 2) {
    /** Letters are hex digits at random, so a scan without branches saves most of the time. */
    @Override
    boolean mayOccur(String text, int minDigits) {
      int digits = 0;
      for (int at = 0; at < text.length() && digits < minDigits; at++) {
        int c = text.charAt(at) & 0x7F;
        digits = (digits + 1 + (HEX_DIGITS[c] >> 7)) & ~(IN_HEX_RUN[c] >> 7);
      }
      return digits >= minDigits;
    }

    @Override
    int nextPiece(String text, int start, int end) {
      if (end - start >= LINE) {
        return afterLineBreak(text, end);
      }
      if ((end - start) % 2 != 0) {
        return end;
      }
      // Dashes only between single bytes, so that a UUID is no run.
      String separators = end - start == 2 ? ",:- " : ",: ";
      int next = end;
      while (next < text.length() && next < end + 2 && separators.indexOf(text.charAt(next)) >= 0) {
        next++;
      }
      next = afterLineBreak(text, next);
      next = skip(text, next, "0x");
      int length = pieceEnd(text, next) - next;
      return length % 2 == 0 && (length <= end - start || text.charAt(next - 1) == '\n')
          ? next
          : end;
    }
  },

  /** Both the standard alphabet and the one for URLs. */
  BASE64(6, 4) {
    @Override
    int nextPiece(String text, int start, int end) {
      int length = end - start;
      if (length >= LINE || start == 0 || text.charAt(start - 1) == '\n') {
        int next = afterLineBreak(text, end);
        if (next > end) {
          return next;
        }
      }
      boolean inGroups =
          length % 4 == 0
              && end < text.length()
              && Character.isWhitespace(text.charAt(end))
              && pieceEnd(text, end + 1) - (end + 1) <= length;
      return inGroups ? end + 1 : end;
    }
  };

  /** A piece this long that ends its line was wrapped there. */
  private static final int LINE = 16;

  private static final int MAX_INDENT = 32;
  private static final String LETTERS_AND_DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  private static final byte[] HEX_DIGITS = table("0123456789abcdef", "0123456789ABCDEF");
  private static final byte[] IN_HEX_RUN = table("0123456789abcdefABCDEF", "x,:- \t\r\n>\\rn");
  private static final byte[] BASE64_DIGITS =
      table(LETTERS_AND_DIGITS + "+/", LETTERS_AND_DIGITS + "-_");

  final int bitsPerDigit;

  /** The fewest digits that make whole bytes. */
  final int group;

  Radix(int bitsPerDigit, int group) {
    this.bitsPerDigit = bitsPerDigit;
    this.group = group;
  }

  /** The digit's value, or -1. */
  int digit(char c) {
    return c < 0x80 ? (this == HEX ? HEX_DIGITS : BASE64_DIGITS)[c] : -1;
  }

  /** False only if the text has no run of this many digits. */
  boolean mayOccur(String text, int minDigits) {
    return true;
  }

  /** Where the run would go on after this piece. It ends if no digit is there. */
  abstract int nextPiece(String text, int start, int end);

  boolean isDigit(String text, int at) {
    return at < text.length() && digit(text.charAt(at)) >= 0;
  }

  int pieceEnd(String text, int start) {
    int end = start;
    while (isDigit(text, end)) {
      end++;
    }
    return end;
  }

  /** Passes a line break, real or escaped, and the next line's indent or quoting. */
  private static int afterLineBreak(String text, int at) {
    int next = skip(text, skip(text, skip(text, at, " "), "\r"), "\\r");
    int line = skip(text, skip(text, next, "\n"), "\\n");
    if (line == next) {
      return at;
    }
    int end = line;
    while (end < Math.min(text.length(), line + MAX_INDENT)
        && " \t>".indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    return end;
  }

  private static int skip(String text, int at, String optional) {
    return text.startsWith(optional, at) ? at + optional.length() : at;
  }

  private static byte[] table(String... alphabets) {
    byte[] table = new byte[0x80];
    Arrays.fill(table, (byte) -1);
    for (String alphabet : alphabets) {
      for (int value = 0; value < alphabet.length(); value++) {
        table[alphabet.charAt(value)] = (byte) value;
      }
    }
    return table;
  }
}
