package dev.weir.mcp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.weir.verdicts.Item;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Maps that forget what was used longest ago. Caffeine would add to the relay's start. */
final class Recent {
  private Recent() {}

  /** Safe for several threads. */
  static <K, V> Map<K, V> map(int most) {
    return Collections.synchronizedMap(
        new LinkedHashMap<K, V>(16, 0.75f, true) {
          @Override
          protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
            return size() > most;
          }
        });
  }

  /** A key of fixed length for texts of any length. */
  static String keyOf(String... parts) {
    ArrayNode list = Json.array();
    Arrays.stream(parts).forEach(list::add);
    return new Item("", Json.write(list)).sha256();
  }
}
