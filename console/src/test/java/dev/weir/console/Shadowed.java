package dev.weir.console;

import static org.awaitility.Awaitility.await;

import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Comparison.Side;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes the comparison that a shadow with a given answer would. */
final class Shadowed {
  static final Side FLAGS = side(Decision.STRICT, Reason.FLAGGED, 0.97);
  static final Side PASSES = side(Decision.AUTO, null, 0.02);
  static final Side DOWN = side(Decision.UNSCREENED, Reason.SCREEN_UNAVAILABLE, null);

  private Shadowed() {}

  static Side scoring(double score) {
    return score >= 0.5
        ? side(Decision.STRICT, Reason.FLAGGED, score)
        : side(Decision.AUTO, null, score);
  }

  static void by(Side shadow, Verdict verdict) {
    Weir.audited(verdict.scope())
        .forEach(
            (position, one) -> {
              if (Keys.of(one).equals(Keys.of(verdict))) {
                write(shadow, verdict, position);
              }
            });
  }

  /** Compares every request of a scope. */
  static void all(String scope, Function<Verdict, Side> shadow) {
    Map<Position, Verdict> audited = Weir.audited(scope);
    audited.forEach((position, verdict) -> write(shadow.apply(verdict), verdict, position));
    await()
        .until(
            () ->
                Weir.CONSOLE.as("analyst").comparison(scope).get("requests").asInt()
                    == audited.size());
  }

  private static void write(Side shadow, Verdict verdict, Position audit) {
    Side authoritative = Side.of(verdict);
    Comparison comparison =
        new Comparison(
            Wire.VERSION,
            verdict.id(),
            verdict.scope(),
            List.of(verdict.items().get(0).source()),
            authoritative.against(shadow),
            audit,
            authoritative,
            shadow,
            Keys.of(verdict),
            null);
    Weir.KAFKA.write(Weir.TOPICS.comparisons(), verdict.id(), Wire.encode(comparison));
  }

  private static Side side(Decision decision, Reason reason, Double score) {
    return new Side("candidate", "0a1b2c3d", decision, reason, score, 10L, 8L, 2L, 40);
  }
}
