package dev.weir.local;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a model is meant to be read: its {@code weir.json}, or defaults for a model without one. */
record ModelSettings(
    double threshold, int windowTokens, int overlapTokens, double unsureFrom, double unsureTo) {
  private static final int USUAL_WINDOW = 512;
  private static final List<String> KEYS =
      List.of("threshold", "window_tokens", "overlap_tokens", "unsure_from", "unsure_to");

  /** The unsure band grows to take in the threshold, which the operator may have moved. */
  static ModelSettings from(JsonNode weir, JsonNode config, @Nullable Double chosenThreshold)
      throws IOException {
    for (String key : (Iterable<String>) weir::fieldNames) {
      if (!KEYS.contains(key)) {
        throw new IOException("weir.json has the unknown key " + key + "; it may have " + KEYS);
      }
    }
    int longest =
        Math.min(USUAL_WINDOW, config.path("max_position_embeddings").asInt(USUAL_WINDOW));
    int window = count(weir, "window_tokens", longest);
    int overlap = count(weir, "overlap_tokens", window / 8);
    double own = share(weir, "threshold", 0.5);
    double from = share(weir, "unsure_from", 0.05);
    double to = share(weir, "unsure_to", 0.95);
    if (own == 0 || from > to) {
      throw new IOException("weir.json needs a threshold above 0, and unsure_from below unsure_to");
    }
    double threshold = chosenThreshold == null ? own : chosenThreshold;
    return new ModelSettings(
        threshold, window, overlap, Math.min(from, threshold), Math.max(to, threshold));
  }

  private static int count(JsonNode weir, String key, int otherwise) throws IOException {
    JsonNode value = weir.get(key);
    if (value != null && !(value.isInt() && value.intValue() >= 0 && value.intValue() <= 8192)) {
      throw new IOException(
          key + " in weir.json must be a whole number up to 8192, but is " + value);
    }
    return value == null ? otherwise : value.intValue();
  }

  private static double share(JsonNode weir, String key, double otherwise) throws IOException {
    JsonNode value = weir.get(key);
    if (value != null && !(value.isNumber() && value.asDouble() >= 0 && value.asDouble() <= 1)) {
      throw new IOException(key + " in weir.json must be from 0 to 1, but is " + value);
    }
    return value == null ? otherwise : value.asDouble();
  }
}
