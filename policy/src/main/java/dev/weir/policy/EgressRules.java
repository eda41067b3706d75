package dev.weir.policy;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One section's host rules, spelt as {@link Host#name()} spells them.
 *
 * @param allowed null allows every host, and an empty set allows none
 */
record EgressRules(@Nullable Set<String> allowed, Set<String> denied) {
  static final EgressRules OPEN = new EgressRules(null, Set.of());

  boolean allows(String host) {
    return allowed == null || covering(allowed, host) != null;
  }

  /** The rule that denies the host, if one does. */
  @Nullable String denialOf(String host) {
    return covering(denied, host);
  }

  /** An address matches only itself, since no tail of one, such as "0.1", is a valid rule. */
  private static @Nullable String covering(Set<String> rules, String host) {
    String domain = host;
    while (!rules.contains(domain)) {
      int dot = domain.indexOf('.');
      if (dot < 0) {
        return null;
      }
      domain = domain.substring(dot + 1);
    }
    return domain;
  }
}
