package dev.weir.verdicts;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one answer to an action: a record of the decisions topic.
 *
 * @param matched the simple command, host rule or destination that decided, masked
 * @param kind with {@code audience}, {@code session} and {@code cwd}, repeats what was asked,
 *     masked
 * @param sha256 the {@linkplain RedactedText#sha256 digest} of its subject; absent if the action
 *     could not be read
 * @param redactions where the subject holds known secrets
 * @param policy the policy's digest
 * @param grant present if a grant turned {@code require_approval} into {@code allow}
 * @param onceOnly the command holds a secret in an encoded form. Its digest does not tell one such
 *     form from another, which may do something else, so no lasting grant may be made for it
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
    Action.@Nullable Kind kind,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> audience,
    @Nullable String session,
    @Nullable String cwd,
    @Nullable String sha256,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Redaction> redactions,
    @Nullable String policy,
    @Nullable GrantKind grant,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean onceOnly,
    @Nullable String ticket) {

  public ActionDecision {
    Objects.requireNonNull(id, "id");
    Objects.requireNonNull(decision, "decision");
    audience = audience == null ? List.of() : List.copyOf(audience);
    redactions = redactions == null ? List.of() : List.copyOf(redactions);
  }

  /** The denial of an action that nobody judged: a refusal, or a client's own time-out. */
  public static ActionDecision unjudged(
      String id, @Nullable String scope, String cause, @Nullable String policy) {
    return new ActionDecision(
        Wire.VERSION,
        id,
        scope,
        Outcome.DENY,
        cause,
        null,
        null,
        List.of(),
        null,
        null,
        null,
        List.of(),
        policy,
        null,
        false,
        null);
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
    return changed(
        decision, reason, matched, grant, position.partition() + "-" + position.offset());
  }

  /** This decision, needing approval for that reason. */
  public ActionDecision asking(@Nullable String reason, @Nullable String matched) {
    return changed(Outcome.REQUIRE_APPROVAL, reason, matched, null, null);
  }

  /** This decision, allowed by a grant. */
  public ActionDecision allowedBy(GrantKind grant) {
    return changed(Outcome.ALLOW, reason, matched, grant, null);
  }

  private ActionDecision changed(
      Outcome decision,
      @Nullable String reason,
      @Nullable String matched,
      @Nullable GrantKind grant,
      @Nullable String ticket) {
    return new ActionDecision(
        v,
        id,
        scope,
        decision,
        reason,
        matched,
        kind,
        audience,
        session,
        cwd,
        sha256,
        redactions,
        policy,
        grant,
        onceOnly,
        ticket);
  }

  /**
   * Whether this decision is about exactly that action: id, scope, kind, audience, session, folder
   * and digest. A denial without a digest counts on its id alone, since it only stops.
   *
   * <p>No digest says what lay under a redaction, so a decision that has any needs {@link
   * #answers}.
   */
  public boolean covers(Action action) {
    return redactions.isEmpty() && names(action, Echo::isExact);
  }

  /**
   * The same check, for a decision that is known to be the reply to that action: it came with the
   * action's own random header, or over its connection.
   */
  public boolean answers(Action action) {
    return names(action, Echo::isExactOrMasked);
  }

  private boolean names(Action action, BiPredicate<@Nullable String, @Nullable String> same) {
    if (!Echo.isExact(id, action.id())) {
      return false;
    }
    if (sha256 == null) {
      return decision == Outcome.DENY;
    }
    return Echo.isExact(scope, action.scope())
        && kind == action.kind()
        && same.test(session, action.session())
        && same.test(cwd, action.cwd())
        && audience.size() == action.audience().size()
        && IntStream.range(0, audience.size())
            .allMatch(i -> same.test(audience.get(i), action.audience().get(i)))
        && RedactedText.matches(action.subject(), redactions, sha256);
  }
}
