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
    @JsonIgnore boolean reviewed) {

  static final String COLUMNS =
      " key, kind, id, nullif(scope, '') AS scope, at, decision, reason, source, score, items,"
          + " sha256, ticket, reviewed ";
}
