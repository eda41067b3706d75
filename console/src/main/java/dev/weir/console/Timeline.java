package dev.weir.console;

import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/**
 * All that happened under one id, the oldest first.
 *
 * @param cut whether there were more events than are listed
 * @param earlier what to give as {@code until} for the events that were left out
 */
record Timeline(List<Event> events, boolean cut, @Nullable Instant earlier) {
  /** The limit for each type of event, since an agent can send one id any number of times. */
  private static final int MAX_EVENTS = 100;

  /** The grants that this id's reviews made, and those that allowed one of its actions. */
  private static final String ITS_GRANTS =
      """
      (made IN (SELECT made FROM reviews WHERE id = :id AND scope = g.scope)
       OR key IN (SELECT grant_key FROM entries WHERE id = :id AND at >= g.since AND at <= g.ended))
      """;

  private static final String IN_FORCE =
      "SELECT key, scope, made, since, 9e18 AS ended, record, FALSE AS revoked FROM grants";
  private static final String ENDED =
      "SELECT key, scope, made, since, at AS ended, record, TRUE AS revoked FROM revocations";

  /**
   * @param type {@code answer}, {@code aged_out}, {@code comparison}, {@code read}, {@code review},
   *     {@code release}, {@code grant}, {@code revocation} or {@code label}, which says what {@code
   *     record} is
   */
  record Event(String type, Instant at, Object record) {}

  private record Reading(String reader) {}

  private record Ending(String key, @Nullable String reviewer) {}

  /**
   * A grant without its command or passage, which are read from the request itself.
   *
   * @param approved the id whose review made it, while that is kept
   */
  private record Granted(
      String key,
      GrantKind grant,
      String reviewer,
      @Nullable String session,
      @Nullable String cwd,
      @Nullable String expiresAt,
      @Nullable String approved) {}

  static Timeline of(Handle db, Filter filter, String id) {
    Lookup lookup = new Lookup(db, filter, id);
    String agedOut =
        "SELECT"
            + Hold.COLUMNS
            + "FROM holds WHERE key NOT IN (SELECT key FROM entries WHERE id = :id) AND id = :id";
    List<List<Event>> types =
        List.of(
            lookup.events(
                "answer",
                History.ENTRY + "FROM entries WHERE id = :id",
                ConstructorMapper.of(History.Entry.class)),
            lookup.events("aged_out", agedOut, ConstructorMapper.of(Hold.class)),
            lookup.events(
                "read",
                "SELECT at, reader FROM readings WHERE id = :id",
                ConstructorMapper.of(Reading.class)),
            lookup.records("comparison", "comparisons", Comparison.class),
            lookup.records("review", "reviews", Review.class),
            lookup.releases(),
            lookup.grants(),
            lookup.revocations(),
            lookup.records("label", "labels", Label.class));
    List<Event> events = new ArrayList<>();
    types.forEach(type -> events.addAll(type.subList(0, Math.min(type.size(), MAX_EVENTS))));
    events.sort(Comparator.comparing(Event::at));
    Instant earlier =
        types.stream()
            .filter(type -> type.size() > MAX_EVENTS)
            .map(type -> type.get(MAX_EVENTS).at().plusMillis(1))
            .max(Comparator.naturalOrder())
            .orElse(null);
    return new Timeline(events, earlier != null, earlier);
  }

  private record Lookup(Handle db, Filter filter, String id) {
    List<Event> records(String type, String table, Class<?> form) {
      String from = "SELECT at, record FROM " + table + " WHERE id = :id";
      return events(type, from, (row, context) -> Wire.decode(row.getBytes(2), form));
    }

    List<Event> releases() {
      String from =
          """
          SELECT * FROM (SELECT r.at, ifnull(stays_held, ''), scope
            FROM reviews JOIN releases r USING (key) WHERE id = :id) WHERE TRUE""";
      return events("release", from, (row, context) -> Releases.Release.of(row.getString(2)));
    }

    List<Event> grants() {
      String from =
          "SELECT * FROM (SELECT key, record, revoked, since AS at, scope,"
              + " (SELECT id FROM reviews WHERE made = g.made AND scope = g.scope) FROM ("
              + (IN_FORCE + " UNION ALL " + ENDED)
              + (") g WHERE " + ITS_GRANTS + " GROUP BY key, made) WHERE TRUE");
      return events(
          "grant",
          from,
          (row, context) -> {
            Grant grant =
                row.getBoolean(3)
                    ? Wire.decode(row.getBytes(2), AuditRecord.Revoked.class).grant()
                    : Wire.decode(row.getBytes(2), Grant.class);
            return new Granted(
                row.getString(1),
                grant.grant(),
                grant.reviewer(),
                grant.session(),
                grant.cwd(),
                grant.expiresAt(),
                row.getString(6));
          });
    }

    List<Event> revocations() {
      String from =
          "SELECT * FROM (SELECT record, ended AS at, scope FROM ("
              + (ENDED + ") g WHERE " + ITS_GRANTS + " GROUP BY key, made) WHERE TRUE");
      return events(
          "revocation",
          from,
          (row, context) -> {
            AuditRecord.Revoked revoked = Wire.decode(row.getBytes(1), AuditRecord.Revoked.class);
            return new Ending(revoked.key(), revoked.reviewer());
          });
    }

    /**
     * @param from a query that ends in a condition
     */
    List<Event> events(String type, String from, RowMapper<?> record) {
      return filter
          .select(db, from + " AND {selected} ORDER BY +at DESC LIMIT " + (MAX_EVENTS + 1))
          .bind("id", id)
          .map(
              (row, context) ->
                  new Event(
                      type, Instant.ofEpochMilli(row.getLong("at")), record.map(row, context)))
          .list();
    }
  }
}
