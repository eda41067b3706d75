package dev.weir.classifier;

import java.util.List;

/** What a classifier reads at once: one or more pieces, 1,600 units at most in all. */
public record Chunk(List<Piece> pieces) {
  public Chunk {
    pieces = List.copyOf(pieces);
  }

  public static Chunk of(String source, Origin origin, String content) {
    return new Chunk(List.of(new Piece(source, origin, content)));
  }
}
