package dev.weir.analysis.archive;

import dev.weir.analysis.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One pair's rows, shelved by the first byte of their keys. A shelf is sorted within the
 * processor's cache, and adding to its end spares the collector the scattered writes of a hash map.
 */
final class PairRows {
  private static final int SHELVES = 1 << Byte.SIZE;

  private final List<List<Row>> shelves =
      Stream.<List<Row>>generate(ArrayList::new).limit(SHELVES).toList();

  void add(Row row) {
    shelves.get((int) (row.key().high() >>> (Long.SIZE - Byte.SIZE))).add(row);
  }

  /** Leaves one row for each request, and returns how many that removed. */
  int mergeReplays() {
    return shelves.stream().mapToInt(PairRows::mergeReplays).sum();
  }

  /** One for each request, in the order of their keys. */
  List<Row> inOrder() {
    mergeReplays();
    return shelves.stream().flatMap(List::stream).toList();
  }

  private static int mergeReplays(List<Row> shelf) {
    // The sort is stable, so a request's rows stay in the order in which they were written.
    shelf.sort(Comparator.comparing(Row::key));
    int size = shelf.size();
    int kept = 0;
    for (int i = 0; i < size; i++) {
      Row row = shelf.get(i);
      if (kept > 0 && shelf.get(kept - 1).key().equals(row.key())) {
        row = shelf.get(--kept).then(row);
      }
      shelf.set(kept++, row);
    }
    shelf.subList(kept, size).clear();
    return size - kept;
  }
}
