package dev.weir.client;

import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Verdict.ItemDigest;
import dev.weir.verdicts.Wire;
import java.util.List;

/** The answers that the client makes up when Weir gives none. They let nothing through. */
final class Unanswered {
  private Unanswered() {}

  /**
   * The verdict carries the digests, so that a review of Weir's late verdict covers it too. That
   * does not work for content with a secret, which the client cannot mask.
   */
  static Verdict verdict(Request request, String cause) {
    List<ItemDigest> items =
        request.items().stream()
            .map(item -> new ItemDigest(item.source(), item.sha256(), false))
            .toList();
    return Verdict.builder(request.id(), request.scope())
        .decision(Decision.UNSCREENED, Reason.SCREEN_UNAVAILABLE)
        .detail(cause)
        .items(items)
        .metadata(request.metadata())
        .build();
  }

  /** Made by a client or the gateway after a time-out, so nothing is sure to wait for a review. */
  static boolean isStandIn(Verdict verdict) {
    return verdict.reason() == Reason.SCREEN_UNAVAILABLE && verdict.policy() == null;
  }

  /** For a request that Weir would not take, or did not. */
  static Verdict refusal(String id, String cause) {
    return Verdict.unread(id, null, Decision.STRICT, Reason.INVALID_REQUEST, cause);
  }

  /** A refusal only holds, so it counts even where Weir had to replace the id. */
  static boolean isRefusal(Verdict verdict) {
    return verdict.decision() == Decision.STRICT && verdict.reason() == Reason.INVALID_REQUEST;
  }

  static boolean isRefusal(ActionDecision decision) {
    return decision.sha256() == null && decision.decision() == ActionDecision.Outcome.DENY;
  }

  static ActionDecision decision(Action action, String cause) {
    return new ActionDecision(
        Wire.VERSION,
        action.id(),
        action.scope(),
        ActionDecision.Outcome.DENY,
        cause,
        null,
        action.kind(),
        action.audience(),
        action.session(),
        action.cwd(),
        action.sha256(),
        List.of(),
        null,
        null,
        false,
        null);
  }
}
