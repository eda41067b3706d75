package dev.weir.console;

import static java.util.stream.Collectors.toSet;

import dev.weir.server.Caller;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Review.ReviewedItem;
import dev.weir.verdicts.Wire;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Marks requests as injections or benign. A label is bound to the digests that were audited. */
record Labels(Index index, Indexer indexer, TopicWriter topicWriter) {
  static final int MAX_IN_ONE_CALL = 1_000;

  private static final String NONE = "none";
  private static final Map<String, Label.Value> VALUES =
      Map.of("injection", Label.Value.INJECTION, "benign", Label.Value.BENIGN);

  /**
   * @param label {@code injection}, {@code benign}, or {@code none} to remove one
   * @param seen the label that the analyst saw, or {@code none}. If it has changed since, this one
   *     is refused. Absent to replace any
   */
  record Asked(
      @Nullable String id,
      @Nullable String key,
      @Nullable String scope,
      @Nullable String label,
      @Nullable String seen) {}

  record Given(String label, String analyst) {}

  /**
   * The outcome for one request: either a label or an error.
   *
   * @param replaced the different label that it had before
   * @param stands the label that the analyst had not seen
   */
  record Result(
      @Nullable String id,
      @Nullable String key,
      @Nullable String label,
      @Nullable Given replaced,
      @Nullable String error,
      @Nullable Given stands) {

    Result refused(String cause, @Nullable Given other) {
      return new Result(id, key, null, null, cause, other);
    }
  }

  private record Request(String key, @Nullable String scope, List<ReviewedItem> items) {}

  /**
   * Applies each label, and goes on if one is refused. The results are in the same order. One call
   * runs at a time, so that each sees what the one before it stored.
   *
   * @param dryRun stores nothing, and only says which request each one names
   */
  synchronized List<Result> apply(Caller caller, List<Asked> asked, boolean dryRun) {
    indexer.catchUp(IndexedTopic.AUDIT, IndexedTopic.LABELS);
    Map<String, @Nullable Object> records = new LinkedHashMap<>();
    List<Result> results =
        index.read(db -> asked.stream().map(one -> resultOf(db, caller, one, records)).toList());
    if (dryRun) {
      return results;
    }
    List<Result> agreed = refusingContradictions(results);
    records
        .keySet()
        .retainAll(
            agreed.stream().filter(one -> one.error() == null).map(Result::key).collect(toSet()));
    topicWriter.writeAndIndex(IndexedTopic.LABELS, records);
    return agreed;
  }

  private static Result resultOf(
      Handle db, Caller caller, Asked asked, Map<String, @Nullable Object> records) {
    try {
      ScopeFilter scopeFilter = ScopeFilter.of(caller, asked.scope());
      Target target = targetOf(db, scopeFilter, asked);
      Map<String, @Nullable Object> record = new LinkedHashMap<>();
      String key = prepare(db, scopeFilter, target, asked, record);
      Given before = labelOf(db, key);
      boolean differs = before != null && !before.label().equals(asked.label());
      Result result =
          new Result(target.id(), key, asked.label(), differs ? before : null, null, null);
      if (before != null
          && differs
          && asked.seen() != null
          && !before.label().equals(asked.seen())) {
        return result.refused(before.analyst() + " has just labelled it " + before.label(), before);
      }
      // A label's time tells which sample it was drawn for, so a repeat leaves it as it is.
      if (before == null || differs) {
        records.putAll(record);
      }
      return result;
    } catch (Refusal refusal) {
      return new Result(asked.id(), null, null, null, refusal.getMessage(), null);
    }
  }

  private static List<Result> refusingContradictions(List<Result> results) {
    Map<String, Set<String>> labels = new HashMap<>();
    results.stream()
        .filter(one -> one.label() != null)
        .forEach(one -> labels.computeIfAbsent(one.key(), key -> new HashSet<>()).add(one.label()));
    return results.stream()
        .map(
            one ->
                labels.getOrDefault(one.key(), Set.of()).size() > 1
                    ? one.refused("this call gives that request different labels", null)
                    : one)
        .toList();
  }

  private static @Nullable Given labelOf(Handle db, String key) {
    return db.select("SELECT label, record FROM labels WHERE key = ?", key)
        .map(
            (row, context) ->
                new Given(row.getString(1), Wire.decode(row.getBytes(2), Label.class).analyst()))
        .findOne()
        .orElse(null);
  }

  /** A full key needs no id beside it, since a spreadsheet may have altered the id. */
  private static Target targetOf(Handle db, ScopeFilter scopeFilter, Asked asked) {
    String key = asked.key();
    if (asked.id() != null || key == null || key.length() != Keys.LENGTH) {
      return Target.of(asked.id(), key);
    }
    String sql =
        """
        SELECT id FROM entries WHERE key = :key AND {visible}
        UNION ALL SELECT id FROM labels WHERE key = :key AND {visible} LIMIT 1""";
    return scopeFilter
        .select(db, sql)
        .bind("key", key)
        .mapTo(String.class)
        .findOne()
        .map(id -> new Target(id, key))
        .orElseThrow(
            () ->
                new Refusal(
                    404,
                    "no request has that key in this token's scopes, or " + AuditReader.AGED_OUT));
  }

  private static String prepare(
      Handle db,
      ScopeFilter scopeFilter,
      Target target,
      Asked asked,
      Map<String, @Nullable Object> records) {
    if (NONE.equals(asked.label())) {
      String key = labelled(db, scopeFilter, target);
      records.put(key, null);
      return key;
    }
    Label.Value value = asked.label() == null ? null : VALUES.get(asked.label());
    if (value == null) {
      throw new Refusal(400, "label must be injection, benign or none");
    }
    Request request = audited(db, scopeFilter, target);
    String analyst = scopeFilter.caller().name();
    records.put(
        request.key(),
        new Label(
            Wire.VERSION,
            target.id(),
            request.scope(),
            request.items(),
            value,
            analyst,
            TopicWriter.now()));
    return request.key();
  }

  /**
   * Finds the key of the label to remove, even if its content has aged out. Succeeds even if the
   * request has no label.
   */
  private static String labelled(Handle db, ScopeFilter scopeFilter, Target target) {
    String sql = "SELECT key FROM labels WHERE {target} LIMIT 20";
    List<String> keys = target.select(db, scopeFilter, sql).mapTo(String.class).list();
    if (keys.size() > 1) {
      throw Target.ambiguous(keys);
    }
    return keys.isEmpty() ? audited(db, scopeFilter, target).key() : keys.get(0);
  }

  private static Request audited(Handle db, ScopeFilter scopeFilter, Target target) {
    String sql =
        """
        SELECT key, nullif(scope, ''), items FROM entries
        WHERE {target} AND kind = 'content' AND reason IS NOT 'invalid_request'
        GROUP BY key LIMIT 20""";
    List<Request> found =
        target
            .select(db, scopeFilter, sql)
            .map(
                (row, context) ->
                    new Request(row.getString(1), row.getString(2), Keys.items(row.getBytes(3))))
            .list();
    if (found.size() > 1) {
      throw Target.ambiguous(found.stream().map(Request::key).toList());
    }
    if (found.isEmpty()) {
      throw History.missing(db, scopeFilter, target);
    }
    return found.get(0);
  }
}
