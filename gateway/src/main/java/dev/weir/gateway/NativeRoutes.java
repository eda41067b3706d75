package dev.weir.gateway;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.client.Checked;
import dev.weir.client.WeirClient;
import dev.weir.server.Caller;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.InvalidRecordException;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The routes that speak Weir's own records. */
record NativeRoutes(WeirClient weir, Inbound inbound) {
  private static final int MAX_WAIT_SECONDS = 300;
  private static final Pattern SECONDS = Pattern.compile("\\d{1,3}(\\.\\d{1,20})?");

  /**
   * @param masked each item's text, if it may be used and holds a secret. That spares callers whose
   *     strings are not UTF-16 from applying the redactions.
   * @param cleaned each item's text, masked and cut, if the verdict has removals
   */
  record Answer(
      @JsonUnwrapped Verdict verdict,
      @Nullable List<String> masked,
      @Nullable List<String> cleaned) {
    static Answer of(Request request, Verdict verdict) {
      List<Item> sent = request.items();
      boolean needed = !verdict.decision().holds() && !verdict.redactions().isEmpty();
      return new Answer(
          verdict,
          needed ? verdict.masked(sent) : null,
          Handover.canCut(verdict, sent)
              ? Handover.of(verdict, sent).stream().map(Handover::text).toList()
              : null);
    }
  }

  CompletableFuture<Answer> screen(AgentCall call) {
    try {
      Request request = Request.parse(withId(call, Request.MAX_BYTES));
      return inbound.screen(call, request).thenApply(verdict -> Answer.of(request, verdict));
    } catch (InvalidRecordException e) {
      throw new Refusal(400, e.detail());
    }
  }

  CompletableFuture<ActionDecision> check(AgentCall call) {
    Action asked;
    try {
      asked = Action.parse(withId(call, Action.MAX_BYTES));
    } catch (InvalidRecordException e) {
      throw new Refusal(400, e.detail());
    }
    if (!asked.audience().stream().allMatch(call.caller()::mayUse)) {
      throw new Refusal(403, "this token may not use a scope in audience");
    }
    Action bound = asked.withScope(call.caller().scopeFor(asked.scope()));
    return weir.checkAsync(bound).thenApply(NativeRoutes::decisionOf);
  }

  CompletableFuture<Optional<Review>> review(AgentCall call) {
    Duration wait = waitOf(call.context().queryParam("wait_seconds"));
    ObjectNode subject = Json.object(call.seat().readBody(Request.MAX_BYTES));
    if (!subject.hasNonNull("scope")) {
      // A client that timed out has only its own verdict, and never learned the token's scope.
      subject.put("scope", call.caller().scopeFor(null));
    }
    switch (subject.path("decision").asText()) {
      case "strict", "unscreened" -> {
        Verdict verdict = decode(subject, Verdict.class);
        requireReviewable(call.caller(), verdict.scope(), !verdict.items().isEmpty());
        boolean isStandIn =
            verdict.reason() == Reason.SCREEN_UNAVAILABLE && verdict.policy() == null;
        return isStandIn ? reviewOfStandIn(verdict) : weir.firstReview(verdict, wait);
      }
      case "require_approval" -> {
        ActionDecision decision = decode(subject, ActionDecision.class);
        requireReviewable(call.caller(), decision.scope(), decision.sha256() != null);
        return weir.firstReview(decision, wait);
      }
      default ->
          throw new Refusal(
              400,
              "send a verdict or a decision as it was received; only strict, unscreened and"
                  + " require_approval can be reviewed");
    }
  }

  /** Weir's own verdict came late or never, and may hold nothing, so a wait might never end. */
  private CompletableFuture<Optional<Review>> reviewOfStandIn(Verdict verdict) {
    return weir.firstReview(verdict, Duration.ZERO)
        .thenApply(
            review -> {
              if (review.isEmpty()) {
                throw new Refusal(
                    410,
                    "this verdict stands for a time-out, so no review is due; screen the content again");
              }
              return review;
            });
  }

  private static byte[] withId(AgentCall call, int maxBytes) {
    byte[] body = call.seat().readBody(maxBytes);
    ObjectNode record = Json.object(body);
    if (record.hasNonNull("id")) {
      return body;
    }
    byte[] named = Wire.encode(record.put("id", UUID.randomUUID().toString()));
    if (named.length > maxBytes) {
      throw new Refusal(413, "with an id, " + Wire.aboveLimit(maxBytes));
    }
    return named;
  }

  private static ActionDecision decisionOf(Checked checked) {
    if (checked.outage().isPresent()) {
      throw checked.outage().get();
    }
    return checked.decision();
  }

  private static void requireReviewable(Caller caller, @Nullable String scope, boolean hasDigest) {
    if (!hasDigest) {
      throw new Refusal(400, "it has no digest, so no review can cover it");
    }
    if (!caller.mayUse(scope)) {
      throw new Refusal(403, "this token may not use that scope");
    }
  }

  private static <T> T decode(ObjectNode record, Class<T> type) {
    try {
      return Wire.decode(Wire.encode(record), type);
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, String.valueOf(e.getMessage()));
    }
  }

  private static Duration waitOf(@Nullable String given) {
    String seconds = Objects.requireNonNullElse(given, "30");
    if (!SECONDS.matcher(seconds).matches() || Double.parseDouble(seconds) > MAX_WAIT_SECONDS) {
      throw new Refusal(400, "wait_seconds must be a number from 0 to " + MAX_WAIT_SECONDS);
    }
    return Duration.ofMillis(Math.round(Double.parseDouble(seconds) * 1_000));
  }
}
