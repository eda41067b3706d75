package dev.weir.chunker;

import java.util.List;

/** Finds the secrets in a text. It is called often and from many threads. */
@FunctionalInterface
public interface Redactor {
  /** Knows no secrets. */
  Redactor NONE = text -> List.of();

  /** Returns the secrets in order, none overlapping another, in time linear in the text. */
  List<Redaction> find(String text);
}
