package dev.weir.server;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of {@code http.tokens}. It names the token's variable and never holds the token. */
public record TokenConfig(
    @JsonPropertyDescription("Who holds it, as reviews and the audit topic will say. Required.")
        String name,
    @JsonPropertyDescription("agent, reviewer or analyst. Required.") TokenRole role,
    @JsonPropertyDescription(
            "The scopes it may use, the first being its default; \"*\" is all of them."
                + " Default: only requests with no scope.")
        @Nullable List<String> scopes,
    @JsonPropertyDescription("The variable that holds the token. Required.") String tokenEnv,
    @JsonPropertyDescription(
            "The human, host, instructions or skipped sources that count as such from this token. Default: none.")
        @Nullable List<String> trustedSources) {

  public TokenConfig {
    if (name == null || name.isBlank() || name.length() > 256) {
      throw new IllegalArgumentException("name is required, and has at most 256 characters");
    }
    if (role == null) {
      throw new IllegalArgumentException("role is required: agent, reviewer or analyst");
    }
    if (tokenEnv == null || !tokenEnv.matches("[A-Za-z_][A-Za-z0-9_]*")) {
      throw new IllegalArgumentException("token_env is required: the name of a variable");
    }
  }
}
