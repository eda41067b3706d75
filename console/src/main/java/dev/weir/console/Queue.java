package dev.weir.console;

import dev.weir.server.Refusal;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Wire;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/** What waits for a person. */
record Queue(Index index, Follower follower) {
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})-([0-9a-f]{64})");

  /**
   * @param next what to give as {@code after} for the page that follows, if one may
   */
  record Page(long waiting, List<Hold> holds, @Nullable String next) {}

  /** The newest first, since its agent is the likeliest to be waiting still. */
  Page page(Sight sight, @Nullable String after, int limit) {
    Matcher cursor = CURSOR.matcher(after == null ? "" : after);
    if (after != null && !cursor.matches()) {
      throw new Refusal(400, "after must be the next of an earlier page");
    }
    String sql =
        "SELECT"
            + Hold.COLUMNS
            + "FROM holds WHERE reviewed = 0 AND (at, key) < (:at, :key) AND {visible}"
            + " ORDER BY at DESC, key DESC LIMIT :limit";
    return index.read(
        db -> {
          List<Hold> holds =
              sight
                  .select(db, sql)
                  .bind("at", after == null ? Long.MAX_VALUE : Long.parseLong(cursor.group(1)))
                  .bind("key", after == null ? "" : cursor.group(2))
                  .bind("limit", limit)
                  .map(ConstructorMapper.of(Hold.class))
                  .list();
          Hold last = holds.size() < limit ? null : holds.get(limit - 1);
          String next = last == null ? null : last.at().toEpochMilli() + "-" + last.key();
          return new Page(waiting(db, sight), holds, next);
        });
  }

  static long waiting(Handle db, Sight sight) {
    String sql = "SELECT count(*) FROM holds WHERE reviewed = 0 AND {visible}";
    return sight.select(db, sql).mapTo(long.class).one();
  }

  void catchUp() {
    follower.catchUp(Feed.VERDICTS, Feed.DECISIONS, Feed.REVIEWS);
  }

  /**
   * The one that waits under that name, or else the latest that was reviewed.
   *
   * @throws Refusal 404 if there is none, and 409 if several wait
   */
  Hold find(Sight sight, Target target) {
    List<Hold> holds = target.isExact() ? matching(sight, target) : List.of();
    if (holds.isEmpty()) {
      catchUp();
      holds = matching(sight, target);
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
   * Between a person's reading and their approval, another may settle what they read, and its
   * sender put something else under that id. The id alone would then approve that, unread.
   *
   * @throws Refusal 409 if the name has stood for different content
   */
  void requireOneMeaning(Sight sight, Target target) {
    String sql =
        """
        SELECT count(*) FROM (
          SELECT DISTINCT scope, items, sha256 FROM holds WHERE {target} LIMIT 2)""";
    if (index.read(db -> target.select(db, sight, sql).mapTo(int.class).one()) > 1) {
      throw new Refusal(
          409, "that id has stood for different content; approve by the key of what you read");
    }
  }

  /** The review that stands. */
  Optional<Review> reviewOf(Hold hold) {
    return index.read(
        db ->
            db.select("SELECT record FROM reviews WHERE key = ?", hold.key())
                .map((row, context) -> Wire.decode(row.getBytes(1), Review.class))
                .findOne());
  }

  /** Whether that very record is the review that stands. Two may say the same. */
  boolean stands(Hold hold, int partition, long offset) {
    String sql = "SELECT count(*) FROM reviews WHERE key = ? AND part = ? AND pos = ?";
    return index.read(db -> db.select(sql, hold.key(), partition, offset).mapTo(int.class).one())
        > 0;
  }

  private List<Hold> matching(Sight sight, Target target) {
    String sql =
        "SELECT" + Hold.COLUMNS + "FROM holds WHERE {target} ORDER BY +reviewed, at DESC LIMIT 20";
    return index.read(
        db -> target.select(db, sight, sql).map(ConstructorMapper.of(Hold.class)).list());
  }
}
