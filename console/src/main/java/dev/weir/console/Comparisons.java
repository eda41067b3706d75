package dev.weir.console;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.analysis.Cell;
import dev.weir.analysis.Judgement;
import dev.weir.analysis.Key;
import dev.weir.analysis.LabelCount;
import dev.weir.analysis.Labelling;
import dev.weir.analysis.Pair;
import dev.weir.analysis.PairCount;
import dev.weir.analysis.RandomSample;
import dev.weir.analysis.Report;
import dev.weir.analysis.Row;
import dev.weir.analysis.Selection;
import dev.weir.analysis.Subset;
import dev.weir.analysis.Trials;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Wire;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Reads comparisons from the index, and leaves all counting to the analysis module. */
record Comparisons(Index index, Indexer indexer) {
  private static final Map<String, Subset> LISTS =
      Map.of(
          "disagreements", Subset.UNSETTLED,
          "sample", Subset.SAMPLE,
          "labelled", Subset.LABELLED,
          "unavailable", Subset.UNAVAILABLE);

  record Choice(String pair, Pair screeners) {}

  record Figures(String pair, @JsonUnwrapped Report report) {}

  record Listed(
      Comparison comparison, Cell cell, Label.@Nullable Value label, @Nullable String analyst) {}

  /**
   * A part of a list, with what its labels say so far.
   *
   * @param before how many come before this part
   */
  record Listing(
      List<Listed> requests, int before, int after, Judgement judgement, RandomSample sample) {}

  /** The most recently used first. */
  List<Choice> pairs(ScopeFilter scopeFilter) {
    return index.read(db -> pairs(db, scopeFilter));
  }

  Figures figures(Filter filter, String pair, Trials trials) {
    return index.read(
        db -> {
          PairCount count = new PairCount(screenersOf(db, filter, pair), labels(db), trials);
          forEachRow(db, filter, pair, count::add);
          return new Figures(pair, count.finish().report());
        });
  }

  /**
   * Lists requests by key. Keys are digests, so the first rows are a random sample to label.
   *
   * @param around the key of the request to list the neighbours of; absent for the start
   */
  Listing requests(Filter filter, String pair, String show, @Nullable String around, int limit) {
    Subset subset = LISTS.get(show);
    if (subset == null) {
      throw new Refusal(400, "show must be disagreements, sample, labelled or unavailable");
    }
    Window window = new Window(around == null ? null : Key.parse(around), limit);
    return index.read(
        db -> {
          Map<Key, Labelling> labels = labels(db);
          LabelCount count = new LabelCount(screenersOf(db, filter, pair), labels);
          forEachRow(
              db,
              filter,
              pair,
              row -> {
                count.add(row);
                window.add(row, subset.includes(row, labels.containsKey(row.key())));
              });
          if (window.lacksCentre()) {
            throw new Refusal(404, "that request is not among these comparisons, or has aged out");
          }
          return new Listing(
              window.rows().stream().map(row -> listed(db, row)).toList(),
              window.before(),
              window.after(),
              count.judgement(),
              count.rates());
        });
  }

  private static List<Choice> pairs(Handle db, ScopeFilter scopeFilter) {
    String sql =
        """
        SELECT pair, (SELECT record FROM comparisons WHERE pair = pairs.pair LIMIT 1)
        FROM pairs WHERE {visible} GROUP BY pair ORDER BY max(latest) DESC""";
    return scopeFilter
        .select(db, sql)
        .map(
            (row, context) ->
                new Choice(
                    row.getString(1), Pair.of(Wire.decode(row.getBytes(2), Comparison.class))))
        .list();
  }

  private static Pair screenersOf(Handle db, Filter filter, String pair) {
    return pairs(db, filter.scopeFilter()).stream()
        .filter(choice -> choice.pair().equals(pair))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    404, "that pair has no comparisons in this scope, or they have aged out"))
        .screeners();
  }

  /** Hands over one row for each selected request, in the order of their keys. */
  private void forEachRow(Handle db, Filter filter, String pair, Consumer<Row> to) {
    String sql =
        """
        SELECT counted FROM comparisons INDEXED BY comparisons_in_order
        WHERE pair = :pair AND {visible} ORDER BY key, part, pos""";
    filter
        .scopeFilter()
        .select(db, sql)
        .bind("pair", pair)
        .scanResultSet(
            (results, context) -> {
              try (context) {
                merge(results.get(), filter.selection(), to);
              }
              return true;
            });
  }

  private void merge(ResultSet packed, Selection selection, Consumer<Row> to) throws SQLException {
    Predicate<Position> isKept = indexer.kept(IndexedTopic.AUDIT);
    Row pending = null;
    while (packed.next()) {
      Row row = PackedRow.unpack(packed.getBytes(1), isKept);
      if (!selection.includes(row.at()) || !selection.includes(row.scope(), row.sources())) {
        continue;
      }
      if (pending != null && pending.key().equals(row.key())) {
        pending = pending.then(row);
      } else {
        if (pending != null) {
          to.accept(pending);
        }
        pending = row;
      }
    }
    if (pending != null) {
      to.accept(pending);
    }
  }

  private static Map<Key, Labelling> labels(Handle db) {
    return db.select("SELECT key, label = 'injection', at FROM labels")
        .reduceResultSet(
            new HashMap<>(),
            (labels, row, context) -> {
              Label.Value value = row.getBoolean(2) ? Label.Value.INJECTION : Label.Value.BENIGN;
              labels.put(Key.parse(row.getString(1)), new Labelling(value, row.getLong(3)));
              return labels;
            });
  }

  private static Listed listed(Handle db, Row row) {
    String sql =
        """
        SELECT c.record, l.record FROM comparisons c LEFT JOIN labels l USING (key)
        WHERE part = ? AND pos = ?""";
    return db.select(sql, row.place().partition(), row.place().offset())
        .map(
            (found, context) -> {
              byte[] stored = found.getBytes(2);
              Label label = stored == null ? null : Wire.decode(stored, Label.class);
              return new Listed(
                  Wire.decode(found.getBytes(1), Comparison.class),
                  row.cell(),
                  label == null ? null : label.label(),
                  label == null ? null : label.analyst());
            })
        .one();
  }
}
