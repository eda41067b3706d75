package dev.weir.policy.shell;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator's rule about one simple command. A {@link RuleCompiler} makes it. */
public final class CommandRule {
  private final RulePattern pattern;
  private final Permission decision;
  private final @Nullable String reason;
  private final List<Integer> idleExamples;

  CommandRule(
      RulePattern pattern,
      Permission decision,
      @Nullable String reason,
      List<Integer> idleExamples) {
    this.idleExamples = List.copyOf(idleExamples);
    this.pattern = pattern;
    this.decision = decision;
    this.reason = reason;
  }

  public String pattern() {
    return pattern.text();
  }

  public Permission decision() {
    return decision;
  }

  /** Shown with the decision. Without one, the decision names the pattern. */
  public @Nullable String reason() {
    return reason;
  }

  /** The indexes of its {@code match} examples that are only data, or part of a quoted phrase. */
  public List<Integer> idleExamples() {
    return idleExamples;
  }

  RulePattern compiled() {
    return pattern;
  }

  Ruling ruling(String matched) {
    return new Ruling(decision, reason == null ? "matches " + pattern.text() : reason, matched);
  }
}
