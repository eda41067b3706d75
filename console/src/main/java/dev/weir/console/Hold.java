package dev.weir.console;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that a person may approve or deny. It holds no content.
 *
 * @param kind {@code content} or {@code action}
 * @param items for content, as JSON
 * @param sha256 for an action
 * @param action for an action: {@code command}, {@code host} or {@code tool}
 * @param routed a route holds it, and no harness
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Hold(
    String key,
    String kind,
    String id,
    @Nullable String scope,
    Instant at,
    String decision,
    @Nullable String reason,
    @Nullable String source,
    @Nullable Double score,
    @JsonIgnore byte @Nullable [] items,
    @Nullable String sha256,
    @Nullable String ticket,
    @Nullable String action,
    @JsonIgnore boolean routed,
    @JsonIgnore boolean cut,
    @JsonIgnore boolean reviewed) {

  // The values of the column "reviewed", beside 1 for what a person has reviewed.
  static final int WAITING = 0;

  /** The agent has gone on with the rest, so nothing waits. A person may still review it. */
  static final int CUT = 2;

  static final String COLUMNS =
      " key, kind, id, nullif(scope, '') AS scope, at, decision, reason, source, score, items,"
          + " sha256, ticket, action, routed, cut, reviewed = 1 AS reviewed ";
}
