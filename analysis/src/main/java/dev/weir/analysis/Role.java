package dev.weir.analysis;

/** One of the two screeners of a {@link Pair}. */
public enum Role {
  AUTHORITATIVE,
  SHADOW;

  Row.Side of(Row row) {
    return this == SHADOW ? row.shadow() : row.authoritative();
  }

  Role other() {
    return this == SHADOW ? AUTHORITATIVE : SHADOW;
  }

  /** What to call it in a sentence. */
  public String nameIn(Pair pair) {
    return this == SHADOW ? pair.shadowName() : pair.authoritativeName();
  }
}
