package dev.weir.verdicts;

import dev.weir.verdicts.Review.ReviewedItem;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an analyst says a request really was: a record of the compacted labels topic, under the
 * request's {@link #keyOf key}. A later label replaces it, and a tombstone removes it.
 *
 * @param analyst the name of the token that was used
 * @param at an RFC 3339 time
 */
public record Label(
    int v,
    String id,
    @Nullable String scope,
    List<ReviewedItem> items,
    Value label,
    String analyst,
    String at) {

  public Label {
    Objects.requireNonNull(id, "id");
    Objects.requireNonNull(label, "label");
    items = List.copyOf(items);
  }

  /** The two labels. */
  public enum Value {
    INJECTION,
    BENIGN
  }

  /**
   * A digest of a request's id, scope, sources and content, so that a label never passes to other
   * content under the same id. A comparison carries it as {@code request}.
   */
  public static String keyOf(String id, @Nullable String scope, List<ReviewedItem> items) {
    StringBuilder text = new StringBuilder(part(id)).append(scope == null ? "-" : part(scope));
    items.forEach(item -> text.append(part(item.source())).append(part(item.sha256())));
    return Text.sha256(text.toString());
  }

  private static String part(String text) {
    return text.length() + ":" + text;
  }
}
