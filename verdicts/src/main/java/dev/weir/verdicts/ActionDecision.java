package dev.weir.verdicts;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one answer to an action: a record of the decisions topic.
 *
 * @param matched the simple command or host rule that decided, masked
 * @param sha256 of the command or host as sent; absent if the action could not be read
 * @param policy the policy's digest
 * @param grant present if a grant turned {@code require_approval} into {@code allow}
 * @param ticket names this one asking, if it needs approval and came through Kafka. Its review
 *     repeats it, so that asking again under the same id does not reuse an approval
 */
public record ActionDecision(
    int v,
    String id,
    @Nullable String scope,
    Outcome decision,
    @Nullable String reason,
    @Nullable String matched,
    @Nullable String sha256,
    @Nullable String policy,
    @Nullable GrantKind grant,
    @Nullable String ticket) {

  public ActionDecision {
    Objects.requireNonNull(id, "id");
    Objects.requireNonNull(decision, "decision");
  }

  /** What the harness may do. */
  public enum Outcome {
    ALLOW,
    REQUIRE_APPROVAL,
    DENY;

    public String wireName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** This decision as the answer to the action at that place in the actions topic. */
  public ActionDecision askedAt(Position position) {
    if (decision != Outcome.REQUIRE_APPROVAL) {
      return this;
    }
    String place = position.partition() + "-" + position.offset();
    return new ActionDecision(
        v, id, scope, decision, reason, matched, sha256, policy, grant, place);
  }

  /**
   * Whether this decision is about exactly that action. A denial without a digest counts on its id
   * alone, since it only stops.
   */
  public boolean covers(Action action) {
    if (!id.equals(Text.wellFormed(action.id()))) {
      return false;
    }
    if (sha256 == null) {
      return decision == Outcome.DENY;
    }
    String sentScope = action.scope() == null ? null : Text.wellFormed(action.scope());
    return Objects.equals(scope, sentScope) && sha256.equals(action.sha256());
  }
}
