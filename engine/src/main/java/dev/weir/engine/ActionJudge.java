package dev.weir.engine;

import dev.weir.policy.Policy;
import dev.weir.policy.SecretMasker;
import dev.weir.policy.ruling.Ruling;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.ActionDecision.Outcome;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.InvalidRecordException;
import dev.weir.verdicts.RedactedText;
import dev.weir.verdicts.Wire;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Action in, decision out, with no Kafka and no model: serves the topology and {@code check}. */
public final class ActionJudge {
  private static final Logger LOG = LoggerFactory.getLogger(ActionJudge.class);

  /** Twice the largest command that is judged, so that masking one never cuts it. */
  private static final int MAX_AUDITED_UNITS = 128 << 10;

  /**
   * A decision, and what it is about.
   *
   * @param action masked, for the audit topic; absent if it could not be read
   */
  public record Judgement(
      ActionDecision decision, @Nullable Action action, @Nullable String grantKey) {}

  private final Policy policy;
  private final SecretMasker masker;

  private final OwnPlaces ownPlaces;

  public ActionJudge(Policy policy, SecretMasker masker) {
    this(policy, masker, OwnPlaces.NONE);
  }

  /** This judge, asking also about actions that name those places. */
  public ActionJudge guarding(OwnPlaces places) {
    return new ActionJudge(policy, masker, places);
  }

  private ActionJudge(Policy policy, SecretMasker masker, OwnPlaces ownPlaces) {
    this.ownPlaces = ownPlaces;
    this.policy = policy;
    this.masker = masker;
  }

  /** Never throws: whatever cannot be judged is denied. */
  public Judgement judge(Delivery delivery, Grants grants) {
    Action action = null;
    try {
      action = Action.parse(delivery.value());
      return judge(action, grants);
    } catch (InvalidRecordException e) {
      return denial(delivery.fallbackId(e.id(), masker), e.detail());
    } catch (RuntimeException | StackOverflowError e) {
      LOG.error("Could not judge {}: {}", delivery.place(), Faults.describe(e));
      String id = delivery.fallbackId(action == null ? null : action.id(), masker);
      return denial(id, "the action could not be judged; Weir's log has the fault");
    }
  }

  /** Denies a record for a cause that lies outside its body, such as its headers. */
  public Judgement refuse(Delivery delivery, String cause) {
    try {
      return denial(delivery.fallbackId(Action.parse(delivery.value()).id(), masker), cause);
    } catch (InvalidRecordException e) {
      return denial(delivery.fallbackId(e.id(), masker), cause);
    }
  }

  private Judgement judge(Action action, Grants grants) throws InvalidRecordException {
    if (holdsSecret(action.id()) || holdsSecret(action.scope())) {
      throw new InvalidRecordException("the id or the scope holds a secret", action.id());
    }
    String command = action.command();
    String subject = action.subject();
    Ruling ruling =
        action.tool() != null
            ? policy.checkTool(
                action.scope(),
                action.tool(),
                Objects.requireNonNull(action.arguments()),
                action.cwd())
            : command != null
                ? policy.checkCommand(action.scope(), command, action.cwd())
                : policy.checkHost(action.scope(), subject, action.audience());
    ruling = ruling.stricter(ownPlaces.judge(action));
    // Unquoting, cutting or lower-casing can change a secret so that masking no longer knows it.
    String matched = ruling.matched() != null && holdsSecret(subject) ? subject : ruling.matched();
    Outcome outcome = Outcome.valueOf(ruling.permission().name());
    RedactedText sent = Redactions.ofAction(subject, masker);
    boolean onceOnly =
        masker.find(subject).stream().anyMatch(one -> !masker.isVerbatim(subject, one));
    // Release 0.1.0 granted by the digest of the whole command, secrets included.
    List<String> digests =
        onceOnly ? List.of(action.sha256()) : List.of(sent.sha256(), action.sha256());
    GrantKind grant =
        outcome == Outcome.REQUIRE_APPROVAL ? grantFor(action, digests, grants) : null;
    new SizeBudget(action.id()).spendOnRedactions(sent.redactions());
    Action audited = forAudit(action);
    ActionDecision decision =
        new ActionDecision(
            Wire.VERSION,
            action.id(),
            action.scope(),
            grant == null ? outcome : Outcome.ALLOW,
            DisplayText.of(ruling.reason(), masker, DisplayText.BRIEF_UNITS),
            DisplayText.of(matched, masker, DisplayText.BRIEF_UNITS),
            action.kind(),
            audited.audience(),
            audited.session(),
            audited.cwd(),
            sent.sha256(),
            sent.redactions(),
            policy.digest(),
            grant,
            onceOnly,
            null);
    return new Judgement(decision, audited, null);
  }

  private static @Nullable GrantKind grantFor(Action action, List<String> digests, Grants grants) {
    if (action.host() != null) {
      return null;
    }
    for (String session : Arrays.<@Nullable String>asList(null, action.session())) {
      for (String digest : digests) {
        String key = Grant.keyOf(action.scope(), digest, session);
        Grant grant = grants.find(key);
        if (grant != null
            && grant.key().equals(key)
            && grant.passage() == null
            && !grant.isExpired(Instant.now())) {
          return grant.grant();
        }
      }
    }
    return null;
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

  private Judgement denial(String id, String cause) {
    return new Judgement(
        ActionDecision.unjudged(id, null, masker.mask(cause), policy.digest()), null, null);
  }
}
