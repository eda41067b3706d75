package dev.weir.mcp;

import dev.weir.client.Checked;
import dev.weir.client.WeirClient;
import dev.weir.client.WeirException;
import dev.weir.verdicts.Action;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks Weir whether a tool call may run, and waits for a reviewer where it needs one.
 *
 * <p>A review covers one asking. So a question that nobody answered in time is kept, and the same
 * call, made again, waits for that question in place of asking a new one.
 */
final class CallGuard {
  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(2);
  private static final Duration QUESTIONS_LAST = Duration.ofHours(1);
  private static final String NOT_RUN = "[The call was not run: ";

  private final Gateway gateway;
  private final Duration wait;
  private final Consumer<String> notes;
  private final Map<String, Approval> kept = Recent.map(256);

  /** A question to a reviewer about one exact call, answered or not. */
  record Approval(String key, Checked checked, Instant askedAt) {}

  /**
   * @param refusal what the agent is told, or null if the call may run
   */
  record Ruling(@Nullable String refusal, @Nullable Approval approval) {}

  /** The client's side of a wait. */
  interface Caller {
    /** Called as the wait starts, and every few seconds after. */
    void stillWaiting(String message);

    /** Ends when the client no longer wants the answer. */
    CompletableFuture<?> gone();
  }

  CallGuard(Gateway gateway, Duration wait, Consumer<String> notes) {
    this.gateway = gateway;
    this.wait = wait;
    this.notes = notes;
  }

  /**
   * @param continues whether the call brings the input that its server asked for
   */
  Ruling check(String tool, String arguments, boolean continues, String session, Caller caller) {
    try {
      WeirClient weir = gateway.client();
      // Most calls are allowed at once, and are spared the key, which reads a file.
      Supplier<String> key = () -> Recent.keyOf(gateway.lifetime(), session, tool, arguments);
      Approval earlier = kept.isEmpty() ? null : kept.remove(key.get());
      if (earlier != null
          && earlier.askedAt().plus(QUESTIONS_LAST).isAfter(Instant.now())
          && (earlier.checked().needsApproval() || continues)) {
        return rule(weir, earlier, caller);
      }
      Action action = Action.ofTool(UUID.randomUUID().toString(), null, tool, arguments);
      Checked checked = weir.check(action.withSession(session));
      if (checked.outage().isPresent()) {
        throw checked.outage().get();
      }
      if (checked.isAllowed()) {
        return new Ruling(null, null);
      }
      return rule(weir, new Approval(key.get(), checked, Instant.now()), caller);
    } catch (WeirException e) {
      notes.accept("stopped a call: " + e.getMessage());
      return new Ruling(NOT_RUN + e.getMessage() + ". Tell the user.]", null);
    }
  }

  /** Keeps an approval for the rest of its call, after the server has asked for input. */
  void carryOver(Approval approval) {
    kept.put(approval.key(), approval);
  }

  private Ruling rule(WeirClient weir, Approval question, Caller caller) {
    Checked checked = question.checked();
    if (checked.needsApproval()) {
      checked = awaitReview(weir, checked, caller);
    }
    if (checked.needsApproval()) {
      kept.put(question.key(), question);
      return new Ruling(
          NOT_RUN
              + "it needs a person's approval"
              + reason(checked)
              + ". Ask the user to "
              + howToApprove(checked)
              + ". After that, make exactly the same call again.]",
          null);
    }
    if (checked.isAllowed()) {
      Approval given = new Approval(question.key(), checked, question.askedAt());
      return new Ruling(null, checked.review().isPresent() ? given : null);
    }
    String cause =
        checked.review().isPresent() ? "a reviewer denied it" : "Weir denied it" + reason(checked);
    String id = checked.decision().id();
    notes.accept("stopped the call " + id + ": " + cause);
    return new Ruling(NOT_RUN + cause + ". Tell the user.] [Request id: " + id + "]", null);
  }

  private Checked awaitReview(WeirClient weir, Checked asked, Caller caller) {
    notes.accept("a call waits for you to " + howToApprove(asked));
    CompletableFuture<Checked> review = weir.awaitReviewAsync(asked, wait);
    CompletableFuture<?> either = CompletableFuture.anyOf(review, caller.gone());
    do {
      caller.stillWaiting("Waiting for a person to " + howToApprove(asked));
    } while (!Workers.await(either, PROGRESS_EVERY));
    review.cancel(false);
    return caller.gone().isDone() ? asked : review.exceptionally(outage -> asked).join();
  }

  private static String howToApprove(Checked asked) {
    return "approve it in Weir's console, or with `weir review approve "
        + asked.decision().id()
        + "`";
  }

  private static String reason(Checked checked) {
    String reason = checked.decision().reason();
    return reason == null ? "" : " (" + reason + ")";
  }
}
