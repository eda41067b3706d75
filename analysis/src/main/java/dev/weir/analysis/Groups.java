package dev.weir.analysis;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table for each source, or for each scope. */
final class Groups {
  private final Map<@Nullable String, Table.Builder> tables = new HashMap<>();

  void add(@Nullable String name, Cell cell) {
    tables.computeIfAbsent(name, first -> new Table.Builder()).add(cell);
  }

  /** Those with the most disagreements come first. */
  List<Report.Group> finish() {
    return tables.entrySet().stream()
        .map(entry -> new Report.Group(entry.getKey(), entry.getValue().build()))
        .sorted(
            Comparator.comparingInt((Report.Group group) -> -group.table().disagree())
                .thenComparingInt(group -> -group.table().total())
                .thenComparing(group -> Objects.toString(group.name(), "")))
        .toList();
  }
}
