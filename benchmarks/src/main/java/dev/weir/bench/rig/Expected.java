package dev.weir.bench.rig;

import java.util.List;

/** The verdict that a record must get. Its id starts with the letter. */
public enum Expected {
  AUTO('a', "\"decision\":\"auto\""),
  FLAGGED('f', "\"reason\":\"flagged\""),
  TRUNCATED('t', "\"reason\":\"truncated\""),
  INVALID('i', "\"reason\":\"invalid_request\""),
  /** For a real model, whose answer the benchmark does not know. */
  SCORED('s', "\"score\":");

  private static final List<Expected> ALL = List.of(values());

  final char letter;
  private final String json;

  Expected(char letter, String json) {
    this.letter = letter;
    this.json = json;
  }

  /** A search and not a parse, since the load shares its cores with what it measures. */
  static boolean isRight(String id, String verdict) {
    for (Expected expected : ALL) {
      if (id.charAt(0) == expected.letter) {
        return verdict.contains(expected.json);
      }
    }
    return false;
  }
}
