package dev.weir.chunker;

/** The UTF-16 units of a text from {@code start} up to, but without, {@code end}. */
public record Span(int start, int end) {
  public Span {
    check(start, end);
  }

  static void check(int start, int end) {
    if (start < 0 || end < start) {
      throw new IllegalArgumentException(
          "a span needs 0 <= start <= end, but is " + start + " to " + end);
    }
  }
}
