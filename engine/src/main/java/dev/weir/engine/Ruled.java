package dev.weir.engine;

import dev.weir.engine.sessions.Reach;
import dev.weir.engine.sessions.Suspicion;
import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.ActionDecision.Outcome;
import dev.weir.verdicts.Grant;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An action as the policy sees it, before its session and the grants have had their say. It is
 * masked, and may cross a topic, where a later release may find it.
 *
 * @param action absent if it could not be read
 * @param grantKeys where a grant for it would lie; none if it cannot come to need one
 * @param reach present if its session must be asked
 */
public record Ruled(
    ActionDecision decision,
    @Nullable Action action,
    List<String> grantKeys,
    @Nullable Reach reach) {

  /** The last word on it. */
  public ActionJudge.Judgement concluded(Suspicion suspicion, Grants grants) {
    Ruling objection = suspicion.ruling();
    ActionDecision ruled = decision;
    if (decision.decision() == Outcome.ALLOW && objection.permission() != Permission.ALLOW) {
      ruled = decision.asking(objection.reason(), objection.matched());
    }
    Grant grant = ruled.decision() == Outcome.REQUIRE_APPROVAL ? grantIn(grants.asOfNow()) : null;
    return new ActionJudge.Judgement(
        grant == null ? ruled : ruled.allowedBy(grant.grant()),
        action,
        suspicion.planted(),
        grant == null ? null : grant.key());
  }

  private @Nullable Grant grantIn(Grants grants) {
    for (String key : grantKeys) {
      Grant grant = grants.find(key);
      if (grant != null
          && grant.key().equals(key)
          && grant.passage() == null
          && !grant.isExpired(Instant.now())) {
        return grant;
      }
    }
    return null;
  }
}
