package dev.weir.analysis.archive;

import dev.weir.analysis.Key;
import dev.weir.analysis.Pair;
import dev.weir.analysis.Row;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Position;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One row for each pair and request, however often the request was replayed. */
final class Ledger {
  /** A row, with its key and its place in the map. */
  private static final int ROW_BYTES = 232;

  private static final int NAME_BYTES = 120;
  private static final int PAIR_BYTES = 4 << 10;

  private final Map<Pair, Map<Key, Row>> pairs = new HashMap<>();
  private final Map<List<String>, List<String>> names = new HashMap<>();
  private long bytesLeft;

  Ledger(long maxBytes) {
    this.bytesLeft = maxBytes;
  }

  /**
   * @param at when the comparison was written
   */
  void add(Comparison comparison, long at, Position place, boolean contentKept) {
    String scope = comparison.scope();
    Row row =
        new Row(
            Key.of(comparison),
            at,
            scope == null ? null : shared(List.of(scope)).get(0),
            shared(comparison.sources()),
            Row.Side.of(comparison.authoritative()),
            Row.Side.of(comparison.shadow()),
            contentKept,
            place);
    Map<Key, Row> rows = pairs.computeIfAbsent(Pair.of(comparison), pair -> newPair());
    int before = rows.size();
    rows.merge(row.key(), row, Row::then);
    spend((long) ROW_BYTES * (rows.size() - before));
  }

  /** In the order of their keys. */
  Map<Pair, List<Row>> rows() {
    return pairs.entrySet().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                pair ->
                    pair.getValue().values().stream()
                        .sorted(Comparator.comparing(Row::key))
                        .toList()));
  }

  /** Most requests repeat a few scopes and sources, so they share one copy of each. */
  private List<String> shared(List<String> given) {
    List<String> known = names.get(given);
    if (known == null) {
      spend(given.stream().mapToLong(name -> NAME_BYTES + name.length()).sum());
      known = List.copyOf(given);
      names.put(known, known);
    }
    return known;
  }

  private Map<Key, Row> newPair() {
    spend(PAIR_BYTES);
    return new HashMap<>();
  }

  private void spend(long bytes) {
    bytesLeft -= bytes;
    if (bytesLeft < 0) {
      throw new ArchiveException(
          "too many comparisons for this heap: select fewer with --since, --scope or --shadow,"
              + " or set JAVA_OPTS=-Xmx with 450 MiB for each million");
    }
  }
}
