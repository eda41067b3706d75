package dev.weir.policy.shell;

import dev.weir.policy.ruling.Ruling;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a policy says about commands.
 *
 * @param lists the operators' rules, each list judged on its own
 * @param packsOff the {@link Packs} that do not apply
 * @param hosts the egress rules, or null if there are none
 */
public record CommandRules(
    List<RuleList> lists, Set<String> packsOff, Disposables disposables, @Nullable Hosts hosts) {

  /** Decides on the hosts that a command reaches. */
  public interface Hosts {
    Ruling judge(String host);

    /**
     * Decides on a host that is only known at run time.
     *
     * @param domains the domains that it may well lie in
     */
    Ruling judgeUnknown(List<String> domains);
  }

  /** These lists, every pack, no disposable path and any host. */
  public static CommandRules of(List<RuleList> lists) {
    return new CommandRules(lists, Set.of(), Disposables.NONE, null);
  }
}
