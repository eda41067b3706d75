package dev.weir.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A text with some layers of escaping undone, and the way back to offsets in the original. */
final class TextView {
  record Range(int start, int end) {}

  private final String text;
  private final @Nullable TextView outer;

  // Where each escape ends, here and in the outer text. Between escapes the two run in step.
  private final int[] ends;
  private final int[] outerEnds;

  private TextView(String text, @Nullable TextView outer, int[] ends, int[] outerEnds) {
    this.text = text;
    this.outer = outer;
    this.ends = ends;
    this.outerEnds = outerEnds;
  }

  static TextView of(String text) {
    return new TextView(text, null, new int[0], new int[0]);
  }

  String text() {
    return text;
  }

  /** This text with one more layer undone; empty if it has no such escapes. */
  Optional<TextView> unescaped(Escaping escaping) {
    int at = text.indexOf(escaping.marker);
    if (at < 0) {
      return Optional.empty();
    }
    StringBuilder inner = new StringBuilder(text.length());
    IntStream.Builder innerEnds = IntStream.builder();
    IntStream.Builder ownEnds = IntStream.builder();
    int copied = 0;
    while (at >= 0) {
      inner.append(text, copied, at);
      int length = escaping.decode(text, at, inner);
      copied = at + length;
      if (length > 0) {
        innerEnds.add(inner.length());
        ownEnds.add(copied);
      }
      at = text.indexOf(escaping.marker, Math.max(copied, at + 1));
    }
    if (inner.length() == copied) {
      return Optional.empty();
    }
    inner.append(text, copied, text.length());
    return Optional.of(
        new TextView(
            inner.toString(), this, innerEnds.build().toArray(), ownEnds.build().toArray()));
  }

  /**
   * The parts of this text that are within {@code reach} units of an escape, line breaks not
   * counted. The rest reads as in the outer text, so searching it again would find nothing new.
   */
  List<Range> newRanges(int reach) {
    if (outer == null) {
      return List.of(new Range(0, text.length()));
    }
    List<Range> ranges = new ArrayList<>();
    int start = back(ends[0] - 1, reach, 0);
    for (int i = 1; i < ends.length; i++) {
      if (ends[i] - ends[i - 1] > 2 * reach) {
        int end = forward(ends[i - 1], reach, ends[i] - 1);
        int nextStart = back(ends[i] - 1, reach, end);
        if (nextStart > end) {
          ranges.add(new Range(start, end));
          start = nextStart;
        }
      }
    }
    ranges.add(new Range(start, forward(ends[ends.length - 1], reach, text.length())));
    return ranges;
  }

  private int forward(int from, int units, int limit) {
    int at = from;
    for (int left = units; left > 0 && at < limit; at++) {
      left -= isLineBreak(text.charAt(at)) ? 0 : 1;
    }
    return at;
  }

  private int back(int from, int units, int limit) {
    int at = from;
    for (int left = units; left > 0 && at > limit; at--) {
      left -= isLineBreak(text.charAt(at - 1)) ? 0 : 1;
    }
    return at;
  }

  static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }

  /** The place in the original text of the boundary before unit {@code offset} of this one. */
  int originalOffset(int offset) {
    if (outer == null) {
      return offset;
    }
    int found = Arrays.binarySearch(ends, offset);
    int last = found >= 0 ? found : -found - 2;
    return outer.originalOffset(last < 0 ? offset : outerEnds[last] + offset - ends[last]);
  }
}
