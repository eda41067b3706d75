package dev.weir.server;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The holder of a request's token. Every field comes from the configuration, not the request. */
public record Caller(
    String name, Set<TokenRole> roles, List<String> scopes, List<String> trustedSources) {

  /** In {@code scopes} or {@code trustedSources}: all of them. */
  public static final String ANY = "*";

  /** Using no scope needs permission too, since the floor may be looser than a team's rules. */
  public boolean mayUse(@Nullable String scope) {
    return scopes.contains(ANY) || (scope == null ? scopes.isEmpty() : scopes.contains(scope));
  }

  /**
   * The scope that a call acts in: the one that it names, or else the token's first.
   *
   * @throws Refusal 403 for another's scope
   */
  public @Nullable String scopeFor(@Nullable String named) {
    if (named == null) {
      return scopes.isEmpty() || scopes.get(0).equals(ANY) ? null : scopes.get(0);
    }
    if (!mayUse(named)) {
      throw new Refusal(403, "this token may not use that scope");
    }
    return named;
  }

  /** Whether a human, host, instructions or skipped source counts as such from this caller. */
  public boolean trusts(String source) {
    return trustedSources.contains(source) || trustedSources.contains(ANY);
  }
}
