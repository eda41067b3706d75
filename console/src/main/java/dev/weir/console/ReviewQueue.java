package dev.weir.console;

import dev.weir.engine.rescreen.Rescreener;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** The held content and the actions that wait for a reviewer. */
record ReviewQueue(Index index, Indexer indexer) {
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})-([0-9a-f]{64})");

  private static final String UNANSWERED =
      Rescreener.UNANSWERED.stream()
          .map(Reason::wireName)
          .collect(
              Collectors.joining(
                  "', '", " AND kind = 'content' AND reason IN ('", "') AND at >= "));

  /**
   * @param waiting in these scopes, whatever its source or age
   * @param next what to give as {@code after} for the page that follows, if there is one
   * @param newer how many of the list come before this page
   * @param review that of the hold which the page lies around, if it has had one
   */
  record Page(
      long waiting,
      List<Hold> holds,
      @Nullable String next,
      long newer,
      long older,
      @Nullable Review review) {}

  /**
   * Which holds are listed: the newest first, since their agents are the most likely to be still
   * waiting.
   *
   * @param cuts whether to list what was cut, in place of what waits
   * @param unansweredSince lists only the content that an outage has held since then
   */
  record Listing(Filter filter, boolean cuts, @Nullable Instant unansweredSince) {
    private List<Hold> beside(Handle db, Place place, boolean newer, int limit) {
      String order = newer ? " ORDER BY at, key" : " ORDER BY at DESC, key DESC";
      return select(db, Hold.COLUMNS, place, newer, order + " LIMIT " + limit)
          .map(ConstructorMapper.of(Hold.class))
          .list();
    }

    private long countBeside(Handle db, List<Hold> holds, boolean newer) {
      if (holds.isEmpty()) {
        return 0;
      }
      Place edge = Place.of(holds.get(newer ? 0 : holds.size() - 1));
      return select(db, " count(*) ", edge, newer, "").mapTo(long.class).one();
    }

    private Query select(Handle db, String columns, Place place, boolean newer, String end) {
      String sql =
          ("SELECT" + columns + "FROM holds WHERE holds.reviewed = :state AND {selected}")
              + (" AND (at, key) " + (newer ? ">" : "<") + " (:at, :key)")
              + (unansweredSince == null ? "" : UNANSWERED + unansweredSince.toEpochMilli());
      return filter
          .select(db, sql + end)
          .bind("state", cuts ? Hold.CUT : Hold.WAITING)
          .bind("at", place.at())
          .bind("key", place.key());
    }
  }

  private record Place(long at, String key) {
    static Place of(Hold hold) {
      return new Place(hold.at().toEpochMilli(), hold.key());
    }
  }

  Page page(Listing listing, @Nullable String after, int limit) {
    Matcher cursor = CURSOR.matcher(after == null ? "" : after);
    if (after != null && !cursor.matches()) {
      throw new Refusal(400, "after must be the next of an earlier page");
    }
    Place start =
        after == null
            ? new Place(Long.MAX_VALUE, "")
            : new Place(Long.parseLong(cursor.group(1)), cursor.group(2));
    return index.read(db -> pageOf(db, listing, listing.beside(db, start, false, limit), null));
  }

  /**
   * Lists one hold between its neighbours, so that a reader keeps their place whatever comes or
   * goes. That hold is listed even if it has been reviewed.
   */
  Page around(Listing listing, String key, int limit) {
    String sql = "SELECT" + Hold.COLUMNS + "FROM holds WHERE key = :key AND {selected}";
    return index.read(
        db -> {
          // A period that moves with the clock must not take away what is being read.
          Filter anyTime = listing.filter().during(null, null);
          Hold centre =
              anyTime
                  .select(db, sql)
                  .bind("key", key)
                  .map(ConstructorMapper.of(Hold.class))
                  .findOne()
                  .orElseThrow(
                      () -> new Refusal(404, "that entry is not in this view, or has aged out"));
          List<Hold> holds = new ArrayList<>(listing.beside(db, Place.of(centre), true, limit));
          Collections.reverse(holds);
          holds.add(centre);
          holds.addAll(listing.beside(db, Place.of(centre), false, limit));
          return pageOf(db, listing, holds, reviewOf(db, centre).orElse(null));
        });
  }

  private static Page pageOf(
      Handle db, Listing listing, List<Hold> holds, @Nullable Review review) {
    long older = listing.countBeside(db, holds, false);
    Place last = older == 0 ? null : Place.of(holds.get(holds.size() - 1));
    return new Page(
        waiting(db, listing.filter().scopeFilter()),
        holds,
        last == null ? null : last.at() + "-" + last.key(),
        listing.countBeside(db, holds, true),
        older,
        review);
  }

  static long waiting(Handle db, ScopeFilter scopeFilter) {
    String sql = "SELECT count(*) FROM holds WHERE reviewed = 0 AND {visible}";
    return scopeFilter.select(db, sql).mapTo(long.class).one();
  }

  void catchUp() {
    indexer.catchUp(IndexedTopic.VERDICTS, IndexedTopic.DECISIONS, IndexedTopic.REVIEWS);
  }

  /**
   * Returns the waiting hold that the target names, or else the latest one that was reviewed.
   *
   * @throws Refusal 404 if there is none, and 409 if several wait
   */
  Hold find(ScopeFilter scopeFilter, Target target) {
    List<Hold> holds = target.isExact() ? matching(scopeFilter, target) : List.of();
    if (holds.isEmpty()) {
      catchUp();
      holds = matching(scopeFilter, target);
    }
    if (holds.isEmpty()) {
      throw new Refusal(
          404,
          "nothing is held under that id in this token's scopes: it was not held, was an invalid"
              + " request, or has aged out");
    }
    List<String> waiting = holds.stream().filter(one -> !one.reviewed()).map(Hold::key).toList();
    if (waiting.size() > 1) {
      throw Target.ambiguous(waiting);
    }
    return holds.get(0);
  }

  /**
   * Refuses an id that has named different content. While one person reads, another may review that
   * content, and its sender may reuse the id. An approval by id alone would then release unread
   * text.
   *
   * @throws Refusal 409 if the name has stood for different content
   */
  void requireOneMeaning(ScopeFilter scopeFilter, Target target) {
    String sql =
        """
        SELECT count(*) FROM (
          SELECT DISTINCT scope, items, sha256 FROM holds WHERE {target} LIMIT 2)""";
    if (index.read(db -> target.select(db, scopeFilter, sql).mapTo(int.class).one()) > 1) {
      throw new Refusal(
          409, "that id has stood for different content; approve by the key of what you read");
    }
  }

  /** The screener that flagged the hold's content when it was screened again, if one did. */
  Optional<String> flaggedBy(Hold hold) {
    String sql = "SELECT screener FROM rescreenings WHERE key = ? AND reason = 'flagged' LIMIT 1";
    return index.read(db -> db.select(sql, hold.key()).mapTo(String.class).findOne());
  }

  /** Whether this version of a screener gave no valid answer when it screened the content again. */
  boolean gotInvalidAnswer(Hold hold, String version) {
    String sql =
        "SELECT count(*) FROM rescreenings WHERE key = ? AND reason = 'invalid_verdict' AND version = ?";
    return index.read(db -> db.select(sql, hold.key(), version).mapTo(int.class).one()) > 0;
  }

  /** Returns the hold's first review, which is the one that counts. */
  Optional<Review> reviewOf(Hold hold) {
    return index.read(db -> reviewOf(db, hold));
  }

  private static Optional<Review> reviewOf(Handle db, Hold hold) {
    return db.select("SELECT record FROM reviews WHERE key = ?", hold.key())
        .map((row, context) -> Wire.decode(row.getBytes(1), Review.class))
        .findOne();
  }

  /**
   * Whether the record at this offset is the hold's first review. Two reviews may have equal
   * fields.
   */
  boolean stands(Hold hold, int partition, long offset) {
    String sql = "SELECT count(*) FROM reviews WHERE key = ? AND part = ? AND pos = ?";
    return index.read(db -> db.select(sql, hold.key(), partition, offset).mapTo(int.class).one())
        > 0;
  }

  private List<Hold> matching(ScopeFilter scopeFilter, Target target) {
    String sql =
        "SELECT" + Hold.COLUMNS + "FROM holds WHERE {target} ORDER BY +reviewed, at DESC LIMIT 20";
    return index.read(
        db -> target.select(db, scopeFilter, sql).map(ConstructorMapper.of(Hold.class)).list());
  }
}
