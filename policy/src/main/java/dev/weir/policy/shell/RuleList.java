package dev.weir.policy.shell;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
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

  Ruling judge(CommandText text) {
    SimpleCommand call = text.call;
    for (CommandRule rule : rules) {
      if (rule.compiled().matches(text, rule.decision())) {
        return rule.ruling(call.text());
      }
    }
    return allowlist && !call.inferred() ? unlisted(call.text()) : Ruling.ALLOWED;
  }

  /** Judges a redirection or an assignment. Only a rule that spells out its head is about it. */
  Ruling judgeEffect(String head, String rest) {
    if (!allowlist) {
      return Ruling.ALLOWED;
    }
    for (CommandRule rule : rules) {
      if (rule.compiled().matchesEffect(head, rest)) {
        return rule.ruling(head + rest);
      }
    }
    return unlisted(head + rest);
  }

  private static Ruling unlisted(String matched) {
    return new Ruling(Permission.DENY, "not in the allowlist", matched);
  }
}
