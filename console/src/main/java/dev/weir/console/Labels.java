package dev.weir.console;

import dev.weir.server.Caller;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Review.ReviewedItem;
import dev.weir.verdicts.Wire;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Marks requests as injections or benign. A label is bound to the digests that were audited. */
record Labels(Index index, Follower follower, Journal journal) {
  static final int MAX_IN_ONE_CALL = 1_000;

  private static final String NONE = "none";
  private static final Map<String, Label.Value> VALUES =
      Map.of("injection", Label.Value.INJECTION, "benign", Label.Value.BENIGN);

  /**
   * @param label {@code injection}, {@code benign}, or {@code none} to remove one
   */
  record Asked(
      @Nullable String id, @Nullable String key, @Nullable String scope, @Nullable String label) {}

  /** What became of one: it has either a label or an error. */
  record Result(
      @Nullable String id, @Nullable String key, @Nullable String label, @Nullable String error) {}

  private record Request(String key, @Nullable String scope, List<ReviewedItem> items) {}

  /** One that is refused does not stop the others. The results are in the same order. */
  List<Result> apply(Caller caller, List<Asked> asked) {
    follower.catchUp(Feed.AUDIT, Feed.LABELS);
    Map<String, @Nullable Object> records = new LinkedHashMap<>();
    List<Result> results =
        index.read(
            db -> {
              List<Result> each = new ArrayList<>();
              for (Asked one : asked) {
                try {
                  Sight sight = Sight.of(caller, one.scope());
                  Target target = targetOf(db, sight, one);
                  String key = prepare(db, sight, target, one, records);
                  each.add(new Result(target.id(), key, one.label(), null));
                } catch (Refusal refusal) {
                  each.add(new Result(one.id(), null, null, refusal.getMessage()));
                }
              }
              return each;
            });
    journal.writeAndIndex(Feed.LABELS, records);
    return results;
  }

  /** A whole key is enough, since an id may not survive a trip through a spreadsheet. */
  private static Target targetOf(Handle db, Sight sight, Asked asked) {
    String key = asked.key();
    if (asked.id() != null || key == null || key.length() != Keys.LENGTH) {
      return Target.of(asked.id(), key);
    }
    String sql =
        """
        SELECT id FROM entries WHERE key = :key AND {visible}
        UNION ALL SELECT id FROM labels WHERE key = :key AND {visible} LIMIT 1""";
    return sight
        .select(db, sql)
        .bind("key", key)
        .mapTo(String.class)
        .findOne()
        .map(id -> new Target(id, key))
        .orElseThrow(
            () ->
                new Refusal(
                    404, "no request has that key in this token's scopes, or " + Archive.AGED_OUT));
  }

  private static String prepare(
      Handle db, Sight sight, Target target, Asked asked, Map<String, @Nullable Object> records) {
    if (NONE.equals(asked.label())) {
      String key = labelled(db, sight, target);
      records.put(key, null);
      return key;
    }
    Label.Value value = asked.label() == null ? null : VALUES.get(asked.label());
    if (value == null) {
      throw new Refusal(400, "label must be injection, benign or none");
    }
    Request request = audited(db, sight, target);
    String analyst = sight.caller().name();
    records.put(
        request.key(),
        new Label(
            Wire.VERSION,
            target.id(),
            request.scope(),
            request.items(),
            value,
            analyst,
            Journal.now()));
    return request.key();
  }

  /** A label outlasts its content, and can be removed without it. Removing none is no fault. */
  private static String labelled(Handle db, Sight sight, Target target) {
    String sql = "SELECT key FROM labels WHERE {target} LIMIT 20";
    List<String> keys = target.select(db, sight, sql).mapTo(String.class).list();
    if (keys.size() > 1) {
      throw Target.ambiguous(keys);
    }
    return keys.isEmpty() ? audited(db, sight, target).key() : keys.get(0);
  }

  private static Request audited(Handle db, Sight sight, Target target) {
    String sql =
        """
        SELECT key, nullif(scope, ''), items FROM entries
        WHERE {target} AND kind = 'content' AND reason IS NOT 'invalid_request'
        GROUP BY key LIMIT 20""";
    List<Request> found =
        target
            .select(db, sight, sql)
            .map(
                (row, context) ->
                    new Request(row.getString(1), row.getString(2), Keys.items(row.getBytes(3))))
            .list();
    if (found.size() > 1) {
      throw Target.ambiguous(found.stream().map(Request::key).toList());
    }
    if (found.isEmpty()) {
      throw History.missing(db, sight, target);
    }
    return found.get(0);
  }
}
