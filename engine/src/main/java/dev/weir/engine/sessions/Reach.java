package dev.weir.engine.sessions;

import dev.weir.policy.ScopePolicy;
import dev.weir.policy.destinations.Destination;
import dev.weir.verdicts.Action;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where an action would send things, less what the policy lists: a question to its session. */
public record Reach(String session, List<Target> targets) {
  /** An action's record must stay small. One with more asks, since the rest are not looked up. */
  static final int MOST_TARGETS = 1_000;

  /**
   * One destination.
   *
   * @param name for people
   * @param keys its digest, and then those of the domains above it
   * @param link the digest of the URL of which it is a part
   * @param onlyFollows the action fetches that link, and adds nothing
   */
  public record Target(
      String name, List<String> keys, @Nullable String link, boolean onlyFollows) {}

  /** Empty if nothing that a session has read can matter. The action must hold no secret. */
  public static Optional<Reach> of(Action action, ScopePolicy policy) {
    if (action.session() == null || !policy.destinations().asks()) {
      return Optional.empty();
    }
    List<Target> targets =
        Outgoing.of(action, policy.tools()).stream()
            .distinct()
            .filter(one -> !one.destination().isOwnMachine() && !policy.lists(one.destination()))
            .limit(MOST_TARGETS + 1)
            .map(Reach::targetOf)
            .toList();
    return targets.isEmpty()
        ? Optional.empty()
        : Optional.of(new Reach(Keys.ofSession(action.scope(), action.session()), targets));
  }

  private static Target targetOf(Outgoing outgoing) {
    Destination destination = outgoing.destination();
    return new Target(
        destination.name(),
        destination.withDomains().stream().map(Keys::of).toList(),
        outgoing.link() == null ? null : Keys.of(outgoing.link()),
        outgoing.onlyFollows());
  }
}
