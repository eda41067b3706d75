package dev.weir.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.verdicts.Wire;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The thresholds to try on each screener's scores.
 *
 * @param source the one that they would be set for; absent for all
 */
public record Trials(List<Double> authoritative, List<Double> shadow, @Nullable String source) {
  public static final Trials NONE = new Trials(List.of(), List.of(), null);

  public Trials {
    authoritative.forEach(Trials::check);
    shadow.forEach(Trials::check);
  }

  /** The lines that give a screener this threshold. Only the type {@code local} takes one. */
  String configuration(String screener, double threshold) {
    String number = BigDecimal.valueOf(threshold).stripTrailingZeros().toPlainString();
    String setting =
        source == null
            ? "threshold: " + number
            : "thresholds: {" + scalar(source) + ": " + number + "}";
    return "screeners:\n  " + scalar(screener) + ":\n    type: local\n    " + setting;
  }

  /** Names come from a topic, so all but plain ones are quoted. JSON's strings are YAML's too. */
  private static String scalar(String name) {
    return name.matches("[A-Za-z][\\w.-]*") ? name : new String(Wire.encode(name), UTF_8);
  }

  private static void check(double threshold) {
    // Negated so that NaN is refused too.
    if (!(threshold > 0 && threshold <= 1)) {
      throw new IllegalArgumentException(
          "a threshold must be above 0 and at most 1, but is " + threshold);
    }
  }
}
