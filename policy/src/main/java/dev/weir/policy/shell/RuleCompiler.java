package dev.weir.policy.shell;

import dev.weir.policy.ruling.Permission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the rules of one policy, each distinct pattern once. A few characters such as {@code
 * a{1000}} compile to a thousand steps, so the file's size alone does not bound their memory.
 */
public final class RuleCompiler {
  private static final int MAX_EXTRA_STEPS = 2_000_000;

  private final Map<String, RulePattern> compiled = new HashMap<>();
  private long extraSteps;

  /**
   * Compiles a rule, and tests it on its examples.
   *
   * @param match commands that the pattern must match
   * @param notMatch commands that it must not match
   * @throws IllegalArgumentException with a message that starts with the key at fault
   */
  public CommandRule compile(
      String text,
      Permission decision,
      @Nullable String reason,
      List<String> match,
      List<String> notMatch) {
    RulePattern pattern = compiled.computeIfAbsent(text, this::compileNew);
    List<Integer> idle = new ArrayList<>();
    for (int i = 0; i < match.size(); i++) {
      if (pattern.matchesExample(match.get(i), decision)) {
        continue;
      }
      // Release 0.1.0 took such an example, so it is only warned of.
      if (!pattern.isFoundInExample(match.get(i))) {
        throw new IllegalArgumentException("match[" + i + "] is not matched by the pattern");
      }
      idle.add(i);
    }
    for (int i = 0; i < notMatch.size(); i++) {
      if (pattern.matchesExample(notMatch.get(i), decision)) {
        throw new IllegalArgumentException("not_match[" + i + "] is matched by the pattern");
      }
    }
    return new CommandRule(pattern, decision, reason, idle);
  }

  private RulePattern compileNew(String text) {
    RulePattern pattern = new RulePattern(text);
    extraSteps += Math.max(0, pattern.steps() - text.length());
    if (extraSteps > MAX_EXTRA_STEPS) {
      throw new IllegalArgumentException(
          "pattern takes the policy's repeats and Unicode classes past 2,000,000 steps in all;"
              + " write * or + in place of large counts such as {1000}");
    }
    return pattern;
  }
}
