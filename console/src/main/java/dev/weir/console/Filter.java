package dev.weir.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.analysis.Selection;
import dev.weir.verdicts.Wire;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * What a view is narrowed to: scopes, a source and a period. What is absent does not restrict.
 *
 * @param source that of any item; one that ends in {@code *} stands for all that start so
 */
record Filter(
    ScopeFilter scopeFilter,
    @Nullable String source,
    @Nullable Instant from,
    @Nullable Instant until) {

  /**
   * A row's column {@code sources}. JSON holds no line break, so each name has a line to itself.
   */
  static String column(List<String> sources) {
    return sources.stream().distinct().map(Filter::quoted).collect(Collectors.joining());
  }

  /** Runs a query in which {@code {selected}} stands for the condition on all three. */
  Query select(Handle db, String sql) {
    String condition =
        (from == null ? "" : "at >= " + from.toEpochMilli() + " AND ")
            + (until == null ? "" : "at < " + until.toEpochMilli() + " AND ")
            + (source == null ? "" : "instr(sources, :source) AND ")
            + "{visible}";
    Query query = scopeFilter.select(db, sql.replace("{selected}", condition));
    return source == null ? query : query.bind("source", needle(source));
  }

  Filter during(@Nullable Instant start, @Nullable Instant end) {
    return new Filter(scopeFilter, source, start, end);
  }

  /** The source and the period, as {@code weir compare} applies them. */
  Selection selection() {
    return new Selection(from, until, null, source);
  }

  private static String needle(String source) {
    String whole = quoted(source);
    return source.endsWith("*") ? whole.substring(0, whole.length() - "*\"".length()) : whole;
  }

  private static String quoted(String source) {
    return "\n" + new String(Wire.encode(source), UTF_8);
  }
}
