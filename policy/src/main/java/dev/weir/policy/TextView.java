package dev.weir.policy;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A text with some layers of escaping undone, and the way back to offsets in the original. */
final class TextView {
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
