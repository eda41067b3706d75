package dev.weir.analysis;

import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Position;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is counted of one comparison. Millions are held at once, so the rest stays in Kafka.
 *
 * @param at when it was written, in milliseconds since the epoch
 * @param kept its content is still in the audit topic, so that a person can label it
 * @param place where the comparison itself lies
 */
public record Row(
    Key key,
    long at,
    @Nullable String scope,
    List<String> sources,
    Side authoritative,
    Side shadow,
    boolean kept,
    Position place) {

  /**
   * One screener's answer.
   *
   * @param holds it flagged the content, or could not read all of it
   * @param score NaN if it gave none
   * @param tokens negative if the screener counts none
   * @param outputTokens negative unless they were counted apart
   */
  public record Side(
      boolean answered,
      boolean flagged,
      boolean holds,
      double score,
      int millis,
      int tokens,
      int outputTokens) {

    public static Side of(Comparison.Side side) {
      Long tokens = side.tokens();
      Long output = side.outputTokens();
      return new Side(
          side.answered(),
          side.flagged(),
          side.decision().holds(),
          Objects.requireNonNullElse(side.score(), Double.NaN),
          bounded(side.elapsedMs()),
          tokens == null ? -1 : bounded(tokens),
          output == null ? -1 : Math.min(bounded(output), tokens == null ? 0 : bounded(tokens)));
    }

    private static int bounded(long number) {
      return (int) Math.max(0, Math.min(number, Integer.MAX_VALUE));
    }
  }

  /**
   * Any analyst may write to the comparisons topic, so nothing in it is taken for granted.
   *
   * @throws IllegalArgumentException if a field that is counted is missing
   */
  public static Comparison checked(Comparison c) {
    if (c.id() == null
        || c.sources() == null
        || c.status() == null
        || c.audit() == null
        || c.authoritative() == null
        || c.shadow() == null
        || c.sources().stream().anyMatch(Objects::isNull)
        || c.authoritative().decision() == null
        || c.shadow().decision() == null) {
      throw new IllegalArgumentException("a field is missing");
    }
    return c;
  }

  public Cell cell() {
    return Cell.of(authoritative, shadow);
  }

  public boolean answered() {
    return authoritative.answered() && shadow.answered();
  }

  /**
   * The one row of a request that was compared again. The later answers stand, unless only the
   * earlier ones are whole. The first time stays, so that a replay moves nothing out of a sample.
   */
  public Row then(Row later) {
    if (!later.answered() && answered()) {
      return this;
    }
    return new Row(
        key,
        answered() ? Math.min(at, later.at) : later.at,
        later.scope,
        later.sources,
        later.authoritative,
        later.shadow,
        later.kept,
        later.place);
  }
}
