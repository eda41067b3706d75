package dev.weir.analysis;

import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Item;
import java.util.HexFormat;

/** The first 128 bits of a request's key. It sorts as the whole key does. */
public record Key(long high, long low) implements Comparable<Key> {
  private static final int DIGEST_LENGTH = 64;

  /**
   * Reads a key from its hex digits.
   *
   * @throws IllegalArgumentException if it is no SHA-256 digest
   */
  public static Key parse(String digest) {
    if (digest.length() != DIGEST_LENGTH) {
      throw new IllegalArgumentException("not a request's key");
    }
    return new Key(
        HexFormat.fromHexDigitsToLong(digest, 0, 16),
        HexFormat.fromHexDigitsToLong(digest, 16, 32));
  }

  /** A comparison without a key is known by its place in the audit topic, and has no label. */
  public static Key of(Comparison comparison) {
    String key = comparison.request();
    return parse(key != null ? key : new Item("", comparison.audit() + comparison.id()).sha256());
  }

  @Override
  public int compareTo(Key other) {
    int order = Long.compareUnsigned(high, other.high);
    return order != 0 ? order : Long.compareUnsigned(low, other.low);
  }
}
