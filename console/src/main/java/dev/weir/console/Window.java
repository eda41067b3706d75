package dev.weir.console;

import dev.weir.analysis.Key;
import dev.weir.analysis.Row;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the part of a list that lies around one entry, and counts the rest. */
final class Window {
  private final @Nullable Key centre;
  private final int reach;
  private final Deque<Row> rows = new ArrayDeque<>();
  private boolean found;
  private int taken;
  private int before;
  private int after;

  /**
   * @param centre absent for the start of the list
   * @param reach how many to keep on each side
   */
  Window(@Nullable Key centre, int reach) {
    this.centre = centre;
    this.reach = reach;
  }

  /**
   * Takes rows in the order of their keys.
   *
   * @param listed whether it belongs in the list. The centre stays even if it no longer does
   */
  void add(Row row, boolean listed) {
    int order = centre == null ? 1 : row.key().compareTo(centre);
    if (order == 0) {
      found = true;
      rows.add(row);
    } else if (listed && order < 0) {
      rows.add(row);
      if (rows.size() > reach) {
        rows.remove();
        before++;
      }
    } else if (listed && taken < reach) {
      rows.add(row);
      taken++;
    } else if (listed) {
      after++;
    }
  }

  boolean lacksCentre() {
    return centre != null && !found;
  }

  List<Row> rows() {
    return List.copyOf(rows);
  }

  int before() {
    return before;
  }

  int after() {
    return after;
  }
}
