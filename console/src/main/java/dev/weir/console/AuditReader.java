package dev.weir.console;

import dev.weir.client.TopicReader;
import dev.weir.client.WeirException;
import dev.weir.server.Refusal;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Wire;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads content from the audit topic, by position. The index itself holds no content. */
final class AuditReader implements AutoCloseable {
  static final String AGED_OUT = "its content has aged out of the audit topic";

  private record Found(Content content, @Nullable String scope, Position position) {}

  /** One answer to a request. The same content under the same id may have had others. */
  private record Answer(
      String id, String key, String decision, @Nullable String reason, @Nullable Double score) {
    static Answer of(Hold hold) {
      return new Answer(hold.id(), hold.key(), hold.decision(), hold.reason(), hold.score());
    }
  }

  private final Index index;
  private final Indexer indexer;
  private final TopicWriter topicWriter;
  private final String topic;
  private final TopicReader reader;

  AuditReader(KafkaAccess kafkaAccess, Index index, Indexer indexer, TopicWriter topicWriter) {
    this.index = index;
    this.indexer = indexer;
    this.topicWriter = topicWriter;
    this.topic = kafkaAccess.topics().audit();
    this.reader = kafkaAccess.lookupReader();
  }

  /** Returns content for a person to read, after writing their name to the audit topic. */
  Optional<Content> show(ScopeFilter scopeFilter, History.Entry entry) {
    return show(
        scopeFilter,
        new Answer(entry.id(), entry.key(), entry.decision(), entry.reason(), entry.score()));
  }

  Optional<Content> show(ScopeFilter scopeFilter, Hold hold) {
    return show(scopeFilter, Answer.of(hold));
  }

  private Optional<Content> show(ScopeFilter scopeFilter, Answer answer) {
    String id = answer.id();
    Optional<Found> found = find(scopeFilter, answer);
    if (found.isPresent()) {
      String person = scopeFilter.caller().name();
      Found read = found.get();
      topicWriter.write(
          IndexedTopic.AUDIT,
          id,
          new AuditRecord.Read(
              Wire.VERSION, id, read.scope(), person, read.position(), TopicWriter.now()));
    }
    return found.map(Found::content);
  }

  /** Returns content without recording a read, for Weir's own use. Empty if it has aged out. */
  Optional<Content> readUnrecorded(ScopeFilter scopeFilter, Hold hold) {
    return find(scopeFilter, Answer.of(hold)).map(Found::content);
  }

  /** Where every verdict that held this content lies, as of now. */
  List<Position> placesHeld(ScopeFilter scopeFilter, Hold hold, int limit) {
    indexer.catchUp(IndexedTopic.AUDIT);
    String sql =
        """
        SELECT part, pos FROM entries
        WHERE id = :id AND key = :key AND decision IN ('strict', 'unscreened') AND {visible}
        ORDER BY +part, +pos LIMIT :limit""";
    return index.read(
        db ->
            scopeFilter
                .select(db, sql)
                .bind("id", hold.id())
                .bind("key", hold.key())
                .bind("limit", limit)
                .map((row, context) -> new Position(row.getInt(1), row.getLong(2)))
                .list());
  }

  /** The record at one of {@link #placesHeld}, for Weir's own use. Empty if it has aged out. */
  Optional<AuditRecord.Screened> screenedAt(Position position, Hold hold) {
    return fetch(position).orElse(null) instanceof AuditRecord.Screened one
            && Keys.of(one.verdict()).equals(hold.key())
        ? Optional.of(one)
        : Optional.empty();
  }

  @Override
  public synchronized void close() {
    reader.close();
  }

  private Optional<Found> find(ScopeFilter scopeFilter, Answer answer) {
    return latest(scopeFilter, answer)
        .or(
            () -> {
              // A verdict can be indexed a moment before its audit record.
              indexer.catchUp(IndexedTopic.AUDIT);
              return latest(scopeFilter, answer);
            });
  }

  private Optional<Found> latest(ScopeFilter scopeFilter, Answer answer) {
    String sql =
        """
        SELECT part, pos FROM entries WHERE id = :id AND key = :key AND {visible}
          AND decision = :decision AND reason IS :reason AND score IS :score
        ORDER BY at DESC, pos DESC LIMIT 1""";
    return index
        .read(
            db ->
                scopeFilter
                    .select(db, sql)
                    .bind("id", answer.id())
                    .bind("key", answer.key())
                    .bind("decision", answer.decision())
                    .bind("reason", answer.reason())
                    .bind("score", answer.score())
                    .map((row, context) -> new Position(row.getInt(1), row.getLong(2)))
                    .findOne())
        .flatMap(
            position -> fetch(position).flatMap(record -> open(record, position, answer.key())));
  }

  /** Checks the key again, since a recreated topic has other records at the same offsets. */
  private static Optional<Found> open(AuditRecord record, Position position, String key) {
    if (record instanceof AuditRecord.Screened one && Keys.of(one.verdict()).equals(key)) {
      Content content = Content.of(one.verdict(), one.items());
      return Optional.of(new Found(content, one.verdict().scope(), position));
    }
    if (record instanceof AuditRecord.Judged one && Keys.of(one.decision()).equals(key)) {
      Content content = Content.of(one);
      return Optional.of(new Found(content, one.decision().scope(), position));
    }
    return Optional.empty();
  }

  private synchronized Optional<AuditRecord> fetch(Position position) {
    try {
      return reader.valueAt(topic, position).map(value -> Wire.decode(value, AuditRecord.class));
    } catch (WeirException e) {
      throw new Refusal(503, String.valueOf(e.getMessage()));
    }
  }
}
