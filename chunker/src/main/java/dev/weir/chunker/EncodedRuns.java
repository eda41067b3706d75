package dev.weir.chunker;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Decodes the text in runs of base64 or hex.
 *
 * <p>A run is read at every alignment, since anything may be glued to its front. Only the digits
 * that give text are replaced. The rest stays: it may be an image, or words that the screener has
 * to see.
 */
final class EncodedRuns {
  private static final int MIN_DIGITS = 16;

  /** The length of the shortest secret. Text needs more. */
  private static final int MIN_BYTES = 8;

  private final Rewrite rewrite;
  private final String text;
  private final Radix radix;
  private final Redactor redactor;

  /** Where each digit of the run is in the text. */
  private final int[] positions;

  /** A passage in the bytes that the run gives when its first {@code shift} digits are skipped. */
  private record Find(Passage passage, int shift) {}

  private EncodedRuns(Rewrite rewrite, Radix radix, Redactor redactor, int[] positions) {
    this.rewrite = rewrite;
    this.text = rewrite.text();
    this.radix = radix;
    this.redactor = redactor;
    this.positions = positions;
  }

  static void decode(Rewrite rewrite, Radix radix, Redactor redactor) {
    String text = rewrite.text();
    for (int start = 0; start < text.length(); start++) {
      if (radix.digit(text.charAt(start)) < 0) {
        continue;
      }
      int digits = 0;
      int end = start;
      for (int piece = start;
          radix.isDigit(text, piece);
          piece = radix.nextPiece(text, piece, end)) {
        end = radix.pieceEnd(text, piece);
        digits += end - piece;
      }
      if (digits >= MIN_DIGITS) {
        new EncodedRuns(rewrite, radix, redactor, positions(text, radix, start, digits))
            .decodeRun();
      }
      start = end;
    }
  }

  private static int[] positions(String text, Radix radix, int start, int digits) {
    int[] positions = new int[digits];
    int count = 0;
    for (int piece = start; count < digits; ) {
      int end = radix.pieceEnd(text, piece);
      for (int at = piece; at < end; at++) {
        positions[count++] = at;
      }
      piece = radix.nextPiece(text, piece, end);
    }
    return positions;
  }

  private void decodeRun() {
    List<Find> finds = new ArrayList<>();
    boolean numbers = isAllDecimal();
    for (int shift = 0; shift < radix.group; shift++) {
      byte[] bytes = bytes(shift);
      for (Passage passage = Passage.next(bytes, 0, MIN_BYTES);
          !passage.isEmpty();
          passage = Passage.next(bytes, passage.end, MIN_BYTES)) {
        if (isWorthShowing(passage, numbers)) {
          finds.add(new Find(passage, shift));
        }
      }
    }
    finds.sort(Comparator.comparingInt(find -> digitOf(find, find.passage().start)));
    int done = 0;
    for (Find find : finds) {
      if (digitOf(find, find.passage().end) > done) {
        done = replace(find, done);
      }
    }
  }

  private boolean isWorthShowing(Passage passage, boolean numbers) {
    // Read as hex, most pairs of decimal digits are readable, so ids and tables need more proof.
    boolean unbroken = positions[positions.length - 1] - positions[0] < positions.length;
    boolean isText =
        numbers ? passage.isProse() || (unbroken && passage.isEncodedAgain(24)) : passage.isText();
    // A secret amid binary is shown so that it can be masked.
    return isText || !redactor.find(passage.text()).isEmpty();
  }

  /**
   * Replaces a passage character by character, so that the marks of secrets stay exact. A group
   * that it shares with other bytes is kept as well, since its digits may end or begin a word.
   *
   * @return the first digit that is still there
   */
  private int replace(Find find, int done) {
    Passage passage = find.passage();
    int first = Math.max(done, groupEdge(find, digitOf(find, passage.start) + radix.group - 1));
    int last =
        passage.end == passage.bytes.length
            ? positions.length
            : Math.max(first, groupEdge(find, digitOf(find, passage.end)));
    if (first >= last) {
      return done;
    }
    int from = positions[first];
    int end = last == positions.length ? afterPadding() : positions[last - 1] + 1;
    if (first > 0 && positions[first - 1] + 1 == from) {
      rewrite.replace(from, from, ' ');
    }
    for (int at = passage.start; at < passage.end; ) {
      int c = Legible.at(passage.bytes, at, passage.end);
      at += Legible.utf8Length(c);
      int next = Math.max(first, digitOf(find, at));
      int to = next >= last || at == passage.end ? end : positions[next];
      if (c == Legible.NONE) {
        rewrite.replace(from, to, "");
      } else {
        rewrite.replace(from, to, c);
      }
      from = to;
    }
    if (HiddenText.startsWord(text, end) || radix.isDigit(text, end)) {
      rewrite.replace(end, end, ' ');
    }
    return last;
  }

  /** The digit in which a byte begins. */
  private int digitOf(Find find, int at) {
    return find.shift() + (int) ((long) at * Byte.SIZE / radix.bitsPerDigit);
  }

  /** The first digit of a digit's group. */
  private int groupEdge(Find find, int digit) {
    return digit - (digit - find.shift()) % radix.group;
  }

  private int afterPadding() {
    int end = positions[positions.length - 1] + 1;
    int padding =
        radix != Radix.BASE64
            ? 0
            : text.startsWith("==", end) ? 2 : text.startsWith("=", end) ? 1 : 0;
    return end + padding;
  }

  private byte[] bytes(int shift) {
    long bitCount = (long) (positions.length - shift) * radix.bitsPerDigit;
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

  private boolean isAllDecimal() {
    for (int at : positions) {
      if (Numerals.digit(text, at, 10) < 0) {
        return false;
      }
    }
    return true;
  }
}
