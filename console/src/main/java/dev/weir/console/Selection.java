package dev.weir.console;

import java.time.Duration;
import java.time.Instant;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * The comparisons that a call asks about.
 *
 * @param pair absent until one has been chosen
 */
record Selection(Sight sight, Instant from, @Nullable String pair) {

  static Selection of(Call call) {
    Duration since = call.since(Duration.between(Instant.EPOCH, Instant.now()));
    return new Selection(call.sight(), Instant.now().minus(since), call.param("pair"));
  }

  Selection withPair(@Nullable String other) {
    return new Selection(sight, from, other);
  }

  /** Runs a query in which {@code {selected}} stands for them. */
  Query select(Handle db, String sql) {
    String condition = (pair == null ? "" : "pair = :pair AND ") + "at >= :from AND {visible}";
    return sight
        .select(db, sql.replace("{selected}", condition))
        .bind("pair", pair)
        .bind("from", from.toEpochMilli());
  }
}
