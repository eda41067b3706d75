package dev.weir.console;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.server.Refusal;
import dev.weir.server.TokenRole;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Wire;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/** Lists verdicts and decisions with their outcomes, and finds what belongs to one id. */
record History(Index index, Indexer indexer, AuditReader auditReader) {
  static final String ENTRY =
      "SELECT key, kind, id, nullif(scope, '') AS scope, at, decision, reason, source, score,"
          + " screener, elapsed_ms, action, granted, grant_key ";

  private static final Set<String> HELD = Set.of("strict", "unscreened", "require_approval");
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})-(\\d{1,9})-(\\d{1,18})");

  /**
   * A verdict or a decision, without its content.
   *
   * @param granted the reach of the grant that let it pass
   */
  record Entry(
      String key,
      String kind,
      String id,
      @Nullable String scope,
      Instant at,
      String decision,
      @Nullable String reason,
      @Nullable String source,
      @Nullable Double score,
      @Nullable String screener,
      @Nullable Long elapsedMs,
      @Nullable String action,
      @Nullable String granted,
      @Nullable String grantKey) {}

  record Outcome(Review.Outcome outcome, String reviewer, @Nullable GrantKind grant) {}

  /**
   * An entry, and what became of it.
   *
   * @param revokedBy who revoked the grant that its review made
   */
  record Line(
      @JsonUnwrapped Entry entry,
      @Nullable Outcome review,
      @Nullable String revokedBy,
      @JsonIgnore String cursor) {}

  /**
   * @param next what to give as {@code after} for the page that follows, if there is one
   */
  record Page(List<Line> entries, @Nullable String next) {}

  /** Lists the newest first. */
  Page recent(Filter filter, @Nullable String after, int limit) {
    Matcher cursor = CURSOR.matcher(after == null ? "" : after);
    if (after != null && !cursor.matches()) {
      throw new Refusal(400, "after must be the next of an earlier page");
    }
    String sql =
        ENTRY
            + """
            , part, pos, (SELECT record FROM reviews WHERE key = e.key) AS review,
              (SELECT max(v.reviewer) FROM reviews r JOIN revocations v USING (made, scope)
               WHERE r.key = e.key) AS revoked_by
            FROM entries e WHERE {selected}"""
            + (after == null ? "" : cursor.replaceFirst(" AND (at, part, pos) < ($1, $2, $3)"))
            + " ORDER BY at DESC, part DESC, pos DESC LIMIT :limit";
    RowMapper<Entry> entry = ConstructorMapper.of(Entry.class);
    List<Line> lines =
        index.read(
            db ->
                filter
                    .select(db, sql)
                    .bind("limit", limit + 1)
                    .map((row, context) -> lineOf(row, entry.map(row, context)))
                    .list());
    return lines.size() > limit
        ? new Page(lines.subList(0, limit), lines.get(limit - 1).cursor())
        : new Page(lines, null);
  }

  Timeline of(Filter filter, Target target) {
    if (filter.source() != null) {
      throw new Refusal(400, "the history of one id takes no source");
    }
    return index.read(db -> Timeline.of(db, filter, target.id()));
  }

  /** An analyst reads any content, and a reviewer only what was held. */
  Content content(ScopeFilter scopeFilter, Target target) {
    List<Entry> entries = target.isExact() ? entries(scopeFilter, target) : List.of();
    if (entries.isEmpty()) {
      indexer.catchUp(IndexedTopic.AUDIT);
      entries = entries(scopeFilter, target);
    }
    if (entries.isEmpty()) {
      throw index.read(db -> missing(db, scopeFilter, target));
    }
    if (entries.size() > 1) {
      throw Target.ambiguous(entries.stream().map(Entry::key).toList());
    }
    Entry entry = entries.get(0);
    if (!scopeFilter.caller().roles().contains(TokenRole.ANALYST)
        && !HELD.contains(entry.decision())) {
      throw new Refusal(403, "that was not held, so reading it needs the role analyst");
    }
    return auditReader
        .show(scopeFilter, entry)
        .orElseThrow(() -> new Refusal(410, AuditReader.AGED_OUT));
  }

  /** Explains why the audit topic has no such request, from what the other topics say about it. */
  static Refusal missing(Handle db, ScopeFilter scopeFilter, Target target) {
    String sql =
        """
        SELECT EXISTS (SELECT 1 FROM holds WHERE {target} AND key NOT IN (
            SELECT key FROM entries WHERE id = :id))
          OR EXISTS (SELECT 1 FROM comparisons WHERE {target})
          OR EXISTS (SELECT 1 FROM labels WHERE {target})""";
    return target.select(db, scopeFilter, sql).mapTo(boolean.class).one()
        ? new Refusal(410, AuditReader.AGED_OUT)
        : new Refusal(404, "the audit topic has no content under that id in this token's scopes");
  }

  /** Returns the latest entry for each key. */
  private List<Entry> entries(ScopeFilter scopeFilter, Target target) {
    String sql = ENTRY + "FROM entries WHERE {target} GROUP BY key HAVING at = max(at) LIMIT 20";
    return index.read(
        db -> target.select(db, scopeFilter, sql).map(ConstructorMapper.of(Entry.class)).list());
  }

  private static Line lineOf(ResultSet row, Entry entry) throws SQLException {
    byte[] stored = row.getBytes("review");
    Review review = stored == null ? null : Wire.decode(stored, Review.class);
    return new Line(
        entry,
        review == null ? null : new Outcome(review.outcome(), review.reviewer(), review.grant()),
        row.getString("revoked_by"),
        row.getLong("at") + "-" + row.getInt("part") + "-" + row.getLong("pos"));
  }
}
