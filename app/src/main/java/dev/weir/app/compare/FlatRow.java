package dev.weir.app.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.analysis.Cell;
import dev.weir.analysis.archive.Case;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code --export rows}. Every line has every column, so that a reader finds them all.
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
record FlatRow(
    String id,
    @Nullable String request,
    @Nullable String at,
    @Nullable String scope,
    List<String> sources,
    Cell cell,
    Label.@Nullable Value label,
    boolean sampled,
    @JsonUnwrapped(prefix = "authoritative_") Side authoritative,
    @JsonUnwrapped(prefix = "shadow_") Side shadow) {

  @JsonInclude(JsonInclude.Include.ALWAYS)
  record Side(
      @Nullable String screener,
      @Nullable String version,
      String answer,
      @Nullable Double score,
      @Nullable Long tokens,
      long elapsedMs) {

    static Side of(Comparison.Side side) {
      return new Side(
          side.screener(),
          side.version(),
          Words.answer(side),
          side.score(),
          side.tokens(),
          side.elapsedMs());
    }
  }

  static FlatRow of(Case found) {
    Comparison comparison = found.comparison();
    return new FlatRow(
        comparison.id(),
        comparison.request(),
        comparison.at(),
        comparison.scope(),
        comparison.sources(),
        Cell.of(comparison),
        found.label(),
        found.sampled(),
        Side.of(comparison.authoritative()),
        Side.of(comparison.shadow()));
  }
}
