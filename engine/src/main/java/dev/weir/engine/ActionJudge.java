package dev.weir.engine;

import dev.weir.engine.sessions.Reach;
import dev.weir.engine.sessions.Suspicion;
import dev.weir.policy.Policy;
import dev.weir.policy.SecretMasker;
import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.ActionDecision.Outcome;
import dev.weir.verdicts.AuditRecord.Planted;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.InvalidRecordException;
import dev.weir.verdicts.RedactedText;
import dev.weir.verdicts.Wire;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Action in, decision out, with no Kafka and no model: serves the topology and {@code check}. */
public final class ActionJudge {
  private static final Logger LOG = LoggerFactory.getLogger(ActionJudge.class);

  /** Twice the largest command that is judged, so that masking one never cuts it. */
  private static final int MAX_AUDITED_UNITS = 128 << 10;

  private static final Ruling HOLDS_SECRET =
      new Ruling(Permission.REQUIRE_APPROVAL, "holds a known secret", null);

  /**
   * A decision, and what it is about.
   *
   * @param action masked, for the audit topic; absent if it could not be read
   * @param grantKey of the grant that allowed it
   */
  public record Judgement(
      ActionDecision decision,
      @Nullable Action action,
      List<Planted> planted,
      @Nullable String grantKey) {}

  private final Policy policy;
  private final SecretMasker masker;
  private final OwnPlaces ownPlaces;

  public ActionJudge(Policy policy, SecretMasker masker) {
    this(policy, masker, OwnPlaces.NONE);
  }

  private ActionJudge(Policy policy, SecretMasker masker, OwnPlaces ownPlaces) {
    this.policy = policy;
    this.masker = masker;
    this.ownPlaces = ownPlaces;
  }

  /** This judge, asking also about actions that name those places. */
  public ActionJudge guarding(OwnPlaces places) {
    return new ActionJudge(policy, masker, places);
  }

  /** Judges an action as if its session had read nothing. Never throws. */
  public Judgement judge(Delivery delivery, Grants grants) {
    return rule(delivery).concluded(Suspicion.NONE, grants);
  }

  /** Applies the policy. Never throws: whatever cannot be judged is denied. */
  public Ruled rule(Delivery delivery) {
    Action action = null;
    try {
      action = Action.parse(delivery.value());
      return rule(action);
    } catch (InvalidRecordException e) {
      return denial(delivery.fallbackId(e.id(), masker), e.detail());
    } catch (RuntimeException | StackOverflowError e) {
      LOG.error("Could not judge {}: {}", delivery.place(), Faults.describe(e));
      String id = delivery.fallbackId(action == null ? null : action.id(), masker);
      return denial(id, "the action could not be judged; Weir's log has the fault");
    }
  }

  /** Denies a record for a cause that lies outside its body, such as its headers. */
  public Ruled refuse(Delivery delivery, String cause) {
    try {
      return denial(delivery.fallbackId(Action.parse(delivery.value()).id(), masker), cause);
    } catch (InvalidRecordException e) {
      return denial(delivery.fallbackId(e.id(), masker), cause);
    }
  }

  private Ruled rule(Action action) throws InvalidRecordException {
    if (holdsSecret(action.id()) || holdsSecret(action.scope())) {
      throw new InvalidRecordException("the id or the scope holds a secret", action.id());
    }
    String subject = action.subject();
    RedactedText sent = Redactions.ofAction(subject, masker);
    Action audited = forAudit(action);
    SizeBudget budget = new SizeBudget(action.id());
    budget.spendOnRedactions(sent.redactions());
    budget.spend(audited.subject());
    // JSON inside an argument is escaped twice in the subject, where masking may not know it.
    boolean hidesSecret =
        sent.redactions().isEmpty() && !Objects.equals(action.arguments(), audited.arguments());
    boolean holdsSecret = hidesSecret || !sent.redactions().isEmpty();
    boolean onceOnly =
        hidesSecret
            || (holdsSecret
                && masker.find(subject).stream().anyMatch(one -> !masker.isVerbatim(subject, one)));
    Ruling ruling =
        byPolicy(action)
            .stricter(ownPlaces.judge(action))
            .stricter(holdsSecret ? HOLDS_SECRET : Ruling.ALLOWED);
    // Unquoting, cutting or lower-casing can change a secret so that masking no longer knows it.
    String matched = ruling.matched() != null && holdsSecret ? audited.subject() : ruling.matched();
    ActionDecision decision =
        new ActionDecision(
            Wire.VERSION,
            action.id(),
            action.scope(),
            Outcome.valueOf(ruling.permission().name()),
            DisplayText.of(ruling.reason(), masker, DisplayText.BRIEF_UNITS),
            DisplayText.of(matched, masker, DisplayText.BRIEF_UNITS),
            action.kind(),
            audited.audience(),
            audited.session(),
            audited.cwd(),
            sent.sha256(),
            sent.redactions(),
            policy.digest(),
            null,
            onceOnly,
            null);
    // For the same reason as above, the destinations of an action with a secret are not shown.
    boolean asksSession = ruling.permission() != Permission.DENY && !holdsSecret;
    Reach reach =
        asksSession
            ? policy.forScope(action.scope()).flatMap(scope -> Reach.of(action, scope)).orElse(null)
            : null;
    boolean mayAsk = reach != null || ruling.permission() == Permission.REQUIRE_APPROVAL;
    return new Ruled(
        decision, audited, mayAsk ? grantKeys(action, sent, onceOnly) : List.of(), reach);
  }

  private Ruling byPolicy(Action action) {
    if (action.tool() != null && action.arguments() != null) {
      return policy.checkTool(action.scope(), action.tool(), action.arguments(), action.cwd());
    }
    return action.command() != null
        ? policy.checkCommand(action.scope(), action.command(), action.cwd())
        : policy.checkHost(action.scope(), action.subject(), action.audience());
  }

  /** A host has none: egress rules allow one for good. */
  private static List<String> grantKeys(Action action, RedactedText sent, boolean onceOnly) {
    if (action.host() != null) {
      return List.of();
    }
    // Release 0.1.0 granted by the digest of the whole command, secrets included.
    List<String> digests =
        onceOnly ? List.of(action.sha256()) : List.of(sent.sha256(), action.sha256());
    Set<String> keys = new LinkedHashSet<>();
    for (String session : Arrays.<@Nullable String>asList(null, action.session())) {
      for (String cwd : Arrays.<@Nullable String>asList(null, action.cwd())) {
        digests.forEach(digest -> keys.add(Grant.keyOf(action.scope(), digest, session, cwd)));
      }
    }
    return List.copyOf(keys);
  }

  private Action forAudit(Action action) {
    return new Action(
        action.id(),
        action.scope(),
        DisplayText.of(action.command(), masker, MAX_AUDITED_UNITS),
        DisplayText.of(action.host(), masker, MAX_AUDITED_UNITS),
        DisplayText.of(action.tool(), masker, DisplayText.BRIEF_UNITS),
        action.arguments() == null ? null : action.arguments().map(masker::mask),
        action.audience().stream().map(masker::mask).toList(),
        DisplayText.of(action.session(), masker, DisplayText.BRIEF_UNITS),
        DisplayText.of(action.cwd(), masker, MAX_AUDITED_UNITS));
  }

  private boolean holdsSecret(@Nullable String text) {
    return text != null && !masker.find(text).isEmpty();
  }

  private Ruled denial(String id, String cause) {
    ActionDecision decision =
        ActionDecision.unjudged(id, null, masker.mask(cause), policy.digest());
    return new Ruled(decision, null, List.of(), null);
  }
}
