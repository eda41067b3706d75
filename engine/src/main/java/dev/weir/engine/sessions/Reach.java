package dev.weir.engine.sessions;

import dev.weir.policy.ScopePolicy;
import dev.weir.policy.destinations.Destination;
import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.policy.destinations.Mention;
import dev.weir.verdicts.Action;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where an action would send things, less what the policy lists: a question to its session.
 *
 * @param links the digests of its links
 * @param onlyFollows it fetches those links, and adds nothing
 */
public record Reach(String session, List<Target> targets, List<String> links, boolean onlyFollows) {
  /** An action's record must stay small. One with more asks, since the rest are not looked up. */
  static final int MOST_TARGETS = 1_000;

  /**
   * One destination.
   *
   * @param name for people
   * @param keys its digest, and then those of the domains above it
   * @param link the digest of the URL of which it is the host
   */
  public record Target(String name, List<String> keys, @Nullable String link) {}

  /** Empty if nothing that a session has read can matter. The action must hold no secret. */
  public static Optional<Reach> of(Action action, ScopePolicy policy) {
    if (action.session() == null || !policy.destinations().asks()) {
      return Optional.empty();
    }
    Outgoing outgoing = Outgoing.of(action, policy.tools());
    Set<Target> targets = new LinkedHashSet<>();
    Set<String> links = new LinkedHashSet<>();
    List<Mention> mentions = outgoing.mentions();
    for (int i = 0; i < mentions.size() && targets.size() <= MOST_TARGETS; i++) {
      Destination destination = mentions.get(i).destination();
      if (destination.kind() == Kind.LINK) {
        links.add(Keys.of(destination));
      } else if (!policy.lists(destination)) {
        List<String> keys = destination.withDomains().stream().map(Keys::of).toList();
        targets.add(new Target(destination.name(), keys, linkAfter(i, mentions)));
      }
    }
    boolean onlyFollows =
        outgoing.onlyFollows() && !links.isEmpty() && links.size() <= MOST_TARGETS;
    return targets.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Reach(
                Keys.ofSession(action.scope(), action.session()),
                List.copyOf(targets),
                onlyFollows ? List.copyOf(links) : List.of(),
                onlyFollows));
  }

  /** A URL gives its host, and then its link. */
  private static @Nullable String linkAfter(int host, List<Mention> mentions) {
    Mention next = mentions.get(Math.min(host + 1, mentions.size() - 1));
    Mention own = mentions.get(host);
    return own.kind() == Kind.HOST && next.kind() == Kind.LINK && next.start() == own.start()
        ? Keys.of(next.destination())
        : null;
  }
}
