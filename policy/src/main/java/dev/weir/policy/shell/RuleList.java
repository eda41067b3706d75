package dev.weir.policy.shell;

import java.util.List;

/**
 * One owner's rules, in which the first match wins.
 *
 * @param allowlist whether a simple command that no rule matches is denied
 */
public record RuleList(boolean allowlist, List<CommandRule> rules) {
  public RuleList {
    rules = List.copyOf(rules);
  }
}
