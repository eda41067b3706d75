package dev.weir.chunker;

/** A span of text that holds a secret, and what to show in its place. */
public record Redaction(int start, int end, String replacement) {
  public Redaction {
    Span.check(start, end);
  }
}
