package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Steps through every combination of the uncertain values that one expansion asks about. */
final class Choices {
  private final List<Integer> path = new ArrayList<>();
  private final List<Integer> sizes = new ArrayList<>();
  private final Map<String, Integer> picked = new HashMap<>();

  /** Calls {@code expansion} once for each combination. */
  <T> List<T> each(Supplier<T> expansion) {
    List<T> results = new ArrayList<>();
    do {
      picked.clear();
      results.add(expansion.get());
    } while (advance());
    return results;
  }

  /** Within one combination, the same key always gets the same option. */
  <T> T pick(String key, List<T> options) {
    if (options.size() == 1) {
      return options.get(0);
    }
    if (!picked.containsKey(key) && picked.size() == path.size()) {
      path.add(0);
      sizes.add(options.size());
    }
    int index = picked.computeIfAbsent(key, unused -> path.get(picked.size()));
    return options.get(index % options.size());
  }

  private boolean advance() {
    for (int last = path.size() - 1; last >= 0; last--) {
      if (path.get(last) + 1 < sizes.get(last)) {
        path.set(last, path.get(last) + 1);
        return true;
      }
      path.remove(last);
      sizes.remove(last);
    }
    return false;
  }
}
