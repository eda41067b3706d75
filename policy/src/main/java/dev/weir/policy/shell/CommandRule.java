package dev.weir.policy.shell;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.weir.policy.Permission;
import java.util.List;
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

  private static final int MAX_PATTERN_LENGTH = 256;

  public CommandRule {
    if (pattern == null || pattern.isBlank()) {
      throw new IllegalArgumentException("pattern is required");
    }
    if (pattern.length() > MAX_PATTERN_LENGTH) {
      throw new IllegalArgumentException(
          "pattern must be at most 256 characters, but has " + pattern.length());
    }
    if (decision == null) {
      throw new IllegalArgumentException("decision is required");
    }
    match = match == null ? List.of() : List.copyOf(match);
    notMatch = notMatch == null ? List.of() : List.copyOf(notMatch);
    Pattern compiled;
    try {
      compiled = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException("pattern is not valid RE2: " + e.getDescription(), e);
    }
    for (int i = 0; i < match.size(); i++) {
      if (!compiled.matcher(match.get(i)).find()) {
        throw new IllegalArgumentException("match[" + i + "] is not matched by the pattern");
      }
    }
    for (int i = 0; i < notMatch.size(); i++) {
      if (compiled.matcher(notMatch.get(i)).find()) {
        throw new IllegalArgumentException("not_match[" + i + "] is matched by the pattern");
      }
    }
  }
}
