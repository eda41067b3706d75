package dev.weir.policy;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import dev.weir.policy.shell.CommandRules;
import java.util.List;

/** The egress rules, for the hosts that a command names. */
record CommandHosts(List<EgressRules> lists) implements CommandRules.Hosts {
  private static final Ruling UNKNOWN =
      new Ruling(Permission.REQUIRE_APPROVAL, "host computed at run time", null);
  private static final Ruling UNREADABLE =
      new Ruling(
          Permission.REQUIRE_APPROVAL, "the host cannot be read as one name or address", null);

  /** What is no valid host may be a mere placeholder, or a denied address in another spelling. */
  @Override
  public Ruling judge(String host) {
    return isValid(host) || hasAllowlist() ? EgressJudge.judge(host, lists) : UNREADABLE;
  }

  /** A list of denied hosts could never be complete, so only a list of allowed ones must ask. */
  @Override
  public Ruling judgeUnknown(List<String> domains) {
    for (String domain : domains) {
      Ruling ruling = isValid(domain) ? EgressJudge.judge(domain, lists) : Ruling.ALLOWED;
      // Only a denial by name has a rule to show.
      if (ruling.matched() != null) {
        return ruling;
      }
    }
    return hasAllowlist() ? UNKNOWN : Ruling.ALLOWED;
  }

  private boolean hasAllowlist() {
    return lists.stream().anyMatch(rules -> rules.allowed() != null);
  }

  private static boolean isValid(String host) {
    try {
      Host.parse(host);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
