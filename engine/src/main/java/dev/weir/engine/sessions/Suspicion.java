package dev.weir.engine.sessions;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import dev.weir.verdicts.AuditRecord.Planted;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a session has against an action.
 *
 * @param unknown a destination about which it cannot tell, since a bound was passed
 */
public record Suspicion(List<Planted> planted, @Nullable String unknown) {
  public static final Suspicion NONE = new Suspicion(List.of(), null);

  /** The reason reaches the agent, so it quotes no passage. */
  public Ruling ruling() {
    if (!planted.isEmpty()) {
      return new Ruling(
          Permission.REQUIRE_APPROVAL,
          "sends to a destination that only outside content named",
          planted.get(0).destination());
    }
    return unknown == null
        ? Ruling.ALLOWED
        : new Ruling(
            Permission.REQUIRE_APPROVAL,
            "there are too many destinations to tell who named this one",
            unknown);
  }
}
