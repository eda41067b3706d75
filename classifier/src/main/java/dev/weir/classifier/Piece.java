package dev.weir.classifier;

/** The part of one item that lies in a chunk, with the item's tag. */
public record Piece(String source, Origin origin, String content) {}
