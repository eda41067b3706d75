package dev.weir.analysis;

import dev.weir.verdicts.Comparison;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Two screeners, each at one version. Figures from different pairs are never pooled. */
public record Pair(
    String authoritative, String authoritativeVersion, String shadow, String shadowVersion) {

  public static Pair of(Comparison comparison) {
    Comparison.Side authoritative = comparison.authoritative();
    Comparison.Side shadow = comparison.shadow();
    return new Pair(
        known(authoritative.screener()),
        known(authoritative.version()),
        known(shadow.screener()),
        known(shadow.version()));
  }

  /** What to call the authoritative screener in a sentence: both sides may have one name. */
  public String authoritativeName() {
    return authoritative.equals(shadow) ? authoritative + " (authoritative)" : authoritative;
  }

  public String shadowName() {
    return authoritative.equals(shadow) ? shadow + " (shadow)" : shadow;
  }

  private static String known(@Nullable String name) {
    return Objects.requireNonNullElse(name, "unknown");
  }
}
