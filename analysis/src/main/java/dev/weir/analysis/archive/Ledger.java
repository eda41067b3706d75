package dev.weir.analysis.archive;

import dev.weir.analysis.Key;
import dev.weir.analysis.Pair;
import dev.weir.analysis.Row;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Position;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One row for each pair and request, however often the request was replayed. */
final class Ledger {
  /** A row, with its key and its place in a list. */
  private static final int ROW_BYTES = 200;

  private static final int NAME_BYTES = 120;
  private static final int PAIR_BYTES = 8 << 10;

  private final Map<Pair, PairRows> pairs = new HashMap<>();
  private final Map<List<String>, List<String>> names = new HashMap<>();
  private final long maxBytes;
  private long bytesLeft;

  Ledger(long maxBytes) {
    this.maxBytes = maxBytes;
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
    pairs.computeIfAbsent(Pair.of(comparison), pair -> newPair()).add(row);
    bytesLeft -= ROW_BYTES;
    if (bytesLeft < 0) {
      makeRoom();
    }
  }

  /** In the order of their keys. */
  Map<Pair, List<Row>> rows() {
    return pairs.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, pair -> pair.getValue().inOrder()));
  }

  /** Most requests repeat a few scopes and sources, so they share one copy of each. */
  private List<String> shared(List<String> given) {
    List<String> known = names.get(given);
    if (known == null) {
      bytesLeft -= given.stream().mapToLong(name -> NAME_BYTES + name.length()).sum();
      known = List.copyOf(given);
      names.put(known, known);
    }
    return known;
  }

  private PairRows newPair() {
    bytesLeft -= PAIR_BYTES;
    return new PairRows();
  }

  /** Merging takes a pass over every row, so it has to win a good share of the room. */
  private void makeRoom() {
    bytesLeft += ROW_BYTES * pairs.values().stream().mapToLong(PairRows::mergeReplays).sum();
    if (bytesLeft < maxBytes / 20) {
      throw new ArchiveException(
          "too many comparisons for this heap: select fewer with --since, --scope or --shadow,"
              + " or set JAVA_OPTS=-Xmx with 450 MiB for each million");
    }
  }
}
