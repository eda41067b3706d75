package dev.weir.console;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.server.Refusal;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * Lists, revokes and expires lasting approvals. The methods that change grants are synchronized, so
 * that a sweep cannot undo an approval or a revocation.
 */
record Grants(Index index, Indexer indexer, TopicWriter topicWriter) {
  private static final Duration LONGEST = Duration.ofDays(3_660);

  /** A grant, and the key by which it is revoked. */
  record Listed(String key, @JsonUnwrapped Grant record) {}

  /** The body of a request to give a grant an end. */
  record Expiry(
      @Nullable String key, @JsonProperty("expires_in_seconds") @Nullable Long expiresInSeconds) {}

  static Duration lifetime(@Nullable Long seconds) {
    if (seconds == null || seconds < 1 || seconds > LONGEST.toSeconds()) {
      throw new Refusal(400, "a grant must expire in 1 second to 10 years");
    }
    return Duration.ofSeconds(seconds);
  }

  List<Listed> list(Filter filter) {
    indexer.catchUp(IndexedTopic.GRANTS);
    String sql = "SELECT key, record FROM grants WHERE {selected} ORDER BY at DESC, key";
    Instant now = Instant.now();
    return index.read(db -> listed(filter.select(db, sql))).stream()
        .filter(one -> !one.record().isExpired(now))
        .toList();
  }

  /** The grants that were revoked or have expired, the latest first. */
  List<AuditRecord.Revoked> ended(Filter filter) {
    String sql = "SELECT record FROM revocations WHERE {selected} ORDER BY at DESC, key";
    return index.read(
        db ->
            filter
                .select(db, sql)
                .map((row, context) -> Wire.decode(row.getBytes(1), AuditRecord.Revoked.class))
                .list());
  }

  synchronized void store(List<Grant> grants) {
    Map<String, @Nullable Object> byKey = new HashMap<>();
    grants.forEach(grant -> byKey.putIfAbsent(grant.key(), grant));
    topicWriter.writeAndIndex(IndexedTopic.GRANTS, byKey);
  }

  /** Takes back grants whose review does not stand. What each of them replaced comes back. */
  synchronized void withdraw(List<Grant> grants) {
    indexer.catchUp(IndexedTopic.GRANTS);
    String sql = "SELECT replaced FROM grants WHERE key = ? AND record = ?";
    Map<String, @Nullable Object> before = new HashMap<>();
    for (Grant grant : grants) {
      index
          .read(db -> db.select(sql, grant.key(), Wire.encode(grant)).mapTo(byte[].class).list())
          .forEach(
              replaced ->
                  before.put(
                      grant.key(), replaced == null ? null : Wire.decode(replaced, Grant.class)));
    }
    topicWriter.writeAndIndex(IndexedTopic.GRANTS, before);
  }

  /** Removes expired grants, and adds an expiry to session grants that have none. */
  synchronized void sweep() {
    indexer.catchUp(IndexedTopic.GRANTS);
    Map<String, @Nullable Object> changes = new HashMap<>();
    Map<String, @Nullable Object> notes = new HashMap<>();
    Instant now = now();
    for (Listed one : index.read(db -> listed(db.select("SELECT key, record FROM grants")))) {
      Grant grant = one.record();
      if (grant.isExpired(now)) {
        changes.put(one.key(), null);
        notes.put(one.key(), ending(one, null));
      } else if (grant.session() != null && grant.expiresAt() == null) {
        changes.put(one.key(), grant.lastingFrom(now));
      }
    }
    topicWriter.writeAndIndex(IndexedTopic.GRANTS, changes);
    topicWriter.writeAndIndex(IndexedTopic.AUDIT, notes);
  }

  synchronized Listed expire(ScopeFilter scopeFilter, Expiry asked) {
    Instant end = now().plus(lifetime(asked.expiresInSeconds()));
    Listed named = find(scopeFilter, String.valueOf(asked.key()));
    Grant ending = named.record().endingAt(end);
    topicWriter.awaitIndexed(topicWriter.write(IndexedTopic.GRANTS, named.key(), ending));
    return new Listed(named.key(), ending);
  }

  /** The tombstone goes first, so that a fault in the audit topic keeps no grant in force. */
  synchronized Listed revoke(ScopeFilter scopeFilter, String key) {
    Listed named = find(scopeFilter, key);
    topicWriter.awaitIndexed(topicWriter.write(IndexedTopic.GRANTS, named.key(), null));
    AuditRecord note = ending(named, scopeFilter.caller().name());
    topicWriter.awaitIndexed(topicWriter.write(IndexedTopic.AUDIT, named.key(), note));
    return named;
  }

  /**
   * @param key a grant's key, or its start
   */
  private Listed find(ScopeFilter scopeFilter, String key) {
    if (!key.matches("[0-9a-f]{6,64}")) {
      throw new Refusal(400, "a grant's key is 6 to 64 hex digits");
    }
    List<Listed> named =
        list(new Filter(scopeFilter, null, null, null)).stream()
            .filter(one -> one.key().startsWith(key))
            .toList();
    if (named.size() != 1) {
      throw named.isEmpty()
          ? new Refusal(404, "no grant has that key in this token's scopes")
          : new Refusal(409, "several grants' keys start so; give more of it");
    }
    return named.get(0);
  }

  private static AuditRecord ending(Listed grant, @Nullable String reviewer) {
    return new AuditRecord.Revoked(
        Wire.VERSION, grant.key(), grant.record(), reviewer, TopicWriter.now());
  }

  private static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }

  private static List<Listed> listed(Query query) {
    return query
        .map(
            (row, context) ->
                new Listed(row.getString(1), Wire.decode(row.getBytes(2), Grant.class)))
        .list();
  }
}
