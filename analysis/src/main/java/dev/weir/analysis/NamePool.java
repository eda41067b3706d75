package dev.weir.analysis;

import java.util.HashMap;
import java.util.Map;

/**
 * Bounds how many sources or scopes are counted apart. File names end up in tags, so past the first
 * thousand {@code attachment:a.pdf} counts as {@code attachment:*}.
 */
final class NamePool {
  private static final int EXACT = 1_000;
  private static final int KINDS = 100;

  private final Map<String, String> known = new HashMap<>();

  String of(String name) {
    String shared = known.get(name);
    if (shared != null) {
      return shared;
    }
    int colon = name.indexOf(':');
    String group = known.size() < EXACT ? name : name.substring(0, colon + 1) + "*";
    boolean fits = known.size() < EXACT + KINDS || known.containsKey(group);
    return known.computeIfAbsent(fits ? group : "*", first -> first);
  }
}
