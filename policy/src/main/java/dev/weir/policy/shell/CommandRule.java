package dev.weir.policy.shell;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.weir.policy.Permission;
import dev.weir.policy.Ruling;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An operator's rule about one simple command. It cannot be built if it fails its examples. */
public record CommandRule(
    @JsonPropertyDescription("RE2 pattern of at most 256 characters, case-insensitive. Required.")
        String pattern,
    @JsonPropertyDescription("allow, require_approval or deny. Required.") Permission decision,
    @JsonPropertyDescription("Shown with the decision. Default: names the pattern.")
        @Nullable String reason,
    @JsonPropertyDescription("Commands that the pattern must match. Default: none.")
        List<String> match,
    @JsonPropertyDescription("Commands that the pattern must not match. Default: none.")
        List<String> notMatch) {

  public CommandRule {
    if (pattern == null || pattern.isBlank()) {
      throw new IllegalArgumentException("pattern is required");
    }
    RulePattern compiled = RulePattern.of(pattern);
    if (decision == null) {
      throw new IllegalArgumentException("decision is required");
    }
    match =
        checked("match", match, example -> compiled.matchesExample(example, decision), "is not");
    notMatch =
        checked(
            "not_match", notMatch, example -> !compiled.matchesExample(example, decision), "is");
  }

  private static List<String> checked(
      String key, @Nullable List<String> examples, Predicate<String> holds, String fault) {
    if (examples == null) {
      return List.of();
    }
    for (int i = 0; i < examples.size(); i++) {
      if (examples.get(i) == null) {
        throw new IllegalArgumentException(key + "[" + i + "] must be a command");
      }
      if (!holds.test(examples.get(i))) {
        throw new IllegalArgumentException(
            key + "[" + i + "] " + fault + " matched by the pattern");
      }
    }
    return List.copyOf(examples);
  }

  /** This rule's answer, or null if it does not match. */
  @Nullable Ruling judge(Call call) {
    if (!RulePattern.of(pattern).matches(call, decision)) {
      return null;
    }
    return new Ruling(decision, reason == null ? "matches " + pattern : reason, call.text());
  }
}
