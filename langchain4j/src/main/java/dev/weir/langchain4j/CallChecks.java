package dev.weir.langchain4j;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.weir.client.Checked;
import dev.weir.client.WeirClient;
import dev.weir.verdicts.Action;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Asks Weir about tool calls. One that is made again takes up its earlier asking. */
final class CallChecks {
  private final WeirClient weir;
  private final Duration reviewWait;
  private final CallActions actions;
  private final Recent<Checked> asked = new Recent<>();

  /**
   * @param refusal what the model gets in place of a result; empty if the call may run, once
   * @param keep saves its approvals for the next try, if it did not run after all
   */
  record Clearance(Optional<String> refusal, Runnable keep) {}

  private record Answer(String key, Checked checked) {}

  CallChecks(WeirClient weir, Duration reviewWait, CallActions actions) {
    this.weir = weir;
    this.reviewWait = reviewWait;
    this.actions = actions;
  }

  CompletableFuture<Clearance> check(Conversation in, ToolExecutionRequest call) {
    List<Action> asks;
    try {
      asks = actions.of(call);
    } catch (IllegalArgumentException e) {
      String notice = WeirGuard.NOT_RUN_NOTICE + " Cause: " + e.getMessage() + ".]";
      return completedFuture(new Clearance(Optional.of(notice), () -> {}));
    }
    List<CompletableFuture<Answer>> answers =
        asks.stream().map(action -> ask(action.withSession(in.session()))).toList();
    return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
        .thenApply(all -> clearance(answers.stream().map(CompletableFuture::join).toList()));
  }

  private CompletableFuture<Answer> ask(Action action) {
    String key = action.session() + "\0" + action.cwd() + "\0" + action.kind() + action.subject();
    Checked earlier = asked.remove(key);
    CompletableFuture<Checked> checked =
        earlier != null ? completedFuture(earlier) : weir.checkAsync(action);
    if (earlier != null || !reviewWait.isZero()) {
      checked = checked.thenCompose(open -> weir.awaitReviewAsync(open, reviewWait));
    }
    return checked.thenApply(answer -> new Answer(key, answer));
  }

  private Clearance clearance(List<Answer> answers) {
    Runnable keep = () -> answers.forEach(this::keep);
    Optional<String> refusal =
        answers.stream()
            .map(Answer::checked)
            .filter(checked -> !checked.isAllowed())
            .min(Comparator.comparing(Checked::needsApproval))
            .map(CallChecks::noticeFor);
    if (refusal.isPresent()) {
      keep.run();
    }
    return new Clearance(refusal, keep);
  }

  private void keep(Answer answer) {
    Checked checked = answer.checked();
    if (checked.needsApproval() || (checked.review().isPresent() && checked.isAllowed())) {
      asked.put(answer.key(), checked);
    }
  }

  private static String noticeFor(Checked checked) {
    String reason = checked.decision().reason();
    return WeirGuard.NOT_RUN_NOTICE
        + (checked.needsApproval()
            ? " It waits for a person's approval, after which the same call can be made again."
            : " It was denied.")
        + (reason == null ? "" : " Reason: " + reason + ".")
        + " Do not try another way; tell the user.] [Request id: "
        + checked.decision().id()
        + "]";
  }
}
