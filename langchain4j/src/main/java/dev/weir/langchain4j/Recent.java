package dev.weir.langchain4j;

import dev.weir.verdicts.Item;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the values last used, under a digest of their keys, which may be long texts. */
final class Recent<V> {
  private static final int SIZE = 4_096;

  private final Map<String, V> values = new LinkedHashMap<>(16, 0.75f, true);

  synchronized @Nullable V get(String key) {
    return values.get(digest(key));
  }

  synchronized @Nullable V remove(String key) {
    return values.remove(digest(key));
  }

  synchronized void put(String key, V value) {
    values.put(digest(key), value);
    if (values.size() > SIZE) {
      values.remove(values.keySet().iterator().next());
    }
  }

  static String digest(String text) {
    return new Item("key", text).sha256();
  }
}
