package dev.weir.engine.sessions;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorted keys and their values. The pipeline's is a state store of Kafka Streams. */
public interface SessionStore {
  byte @Nullable [] get(String key);

  /** Null removes the key. */
  void put(String key, byte @Nullable [] value);

  /** The first keys from {@code from} up to {@code to}, both included. */
  List<String> keys(String from, String to, int most);
}
