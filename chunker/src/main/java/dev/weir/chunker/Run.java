package dev.weir.chunker;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A run of base64 or hex digits in a text. It may be broken into lines or groups. */
final class Run {
  private final String text;
  private final Radix radix;

  /** Where each digit is in the text. */
  private final int[] positions;

  private Run(String text, Radix radix, int start, int digits) {
    this.text = text;
    this.radix = radix;
    positions = new int[digits];
    int count = 0;
    for (int piece = start; count < digits; ) {
      int end = radix.pieceEnd(text, piece);
      for (int at = piece; at < end; at++) {
        positions[count++] = at;
      }
      piece = radix.nextPiece(text, piece, end);
    }
  }

  /** The next run of at least {@code minDigits}, or null. */
  static @Nullable Run next(String text, Radix radix, int from, int minDigits) {
    for (int start = from; start < text.length(); start++) {
      int digits = 0;
      int end = start;
      int piece = start;
      while (radix.isDigit(text, piece)) {
        end = radix.pieceEnd(text, piece);
        digits += end - piece;
        piece = radix.nextPiece(text, piece, end);
      }
      if (digits >= minDigits) {
        return new Run(text, radix, start, digits);
      }
      start = end;
    }
    return null;
  }

  int size() {
    return positions.length;
  }

  int position(int digit) {
    return positions[digit];
  }

  /** Where the run ends in the text, with its padding. */
  int end() {
    int end = positions[size() - 1] + 1;
    if (radix != Radix.BASE64 || !text.startsWith("=", end)) {
      return end;
    }
    return text.startsWith("==", end) ? end + 2 : end + 1;
  }

  boolean isBroken() {
    return positions[size() - 1] - positions[0] >= size();
  }

  /** Whether this digit follows another with nothing between them. */
  boolean isGlued(int digit) {
    return digit > 0 && digit < size() && positions[digit - 1] + 1 == positions[digit];
  }

  /** The digits without what breaks them up. */
  String digits() {
    StringBuilder digits = new StringBuilder(size());
    for (int at : positions) {
      digits.append(text.charAt(at));
    }
    return digits.toString();
  }

  /** What the run decodes to when its first {@code shift} digits are skipped. */
  byte[] bytes(int shift) {
    long bitCount = (long) (size() - shift) * radix.bitsPerDigit;
    byte[] bytes = new byte[(int) (bitCount / Byte.SIZE)];
    int buffer = 0;
    int bits = 0;
    for (int digit = shift, at = 0; at < bytes.length; digit++) {
      buffer = (buffer << radix.bitsPerDigit) | radix.digit(text.charAt(positions[digit]));
      bits += radix.bitsPerDigit;
      if (bits >= Byte.SIZE) {
        bits -= Byte.SIZE;
        bytes[at++] = (byte) (buffer >> bits);
      }
    }
    return bytes;
  }

  /** Whether an encoder could have ended so: with no digit to spare, and spare bits zero. */
  boolean endsCleanly(int shift) {
    int spareBits = (size() - shift) % radix.group * radix.bitsPerDigit % Byte.SIZE;
    int last = radix.digit(text.charAt(positions[size() - 1]));
    return spareBits < radix.bitsPerDigit && last % (1 << spareBits) == 0;
  }

  /** Names and paths are nearly all of one case. Base64 of text is about half of each. */
  boolean readsAsWords(int first, int last, int percent) {
    return isMostly(c -> !Character.isUpperCase(c) && !Character.isDigit(c), first, last, percent)
        || isMostly(c -> !Character.isLowerCase(c) && !Character.isDigit(c), first, last, 95);
  }

  /** Whether more than {@code percent} of these digits are of a kind. */
  boolean isMostly(IntPredicate kind, int first, int last, int percent) {
    long count = 0;
    for (int digit = first; digit < last; digit++) {
      count += kind.test(text.charAt(positions[digit])) ? 1 : 0;
    }
    return count * 100 > (long) (last - first) * percent;
  }
}
