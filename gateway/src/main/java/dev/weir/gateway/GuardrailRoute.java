package dev.weir.gateway;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.client.Screened;
import dev.weir.client.WeirClient;
import dev.weir.gateway.Conversation.Message;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Verdict;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * LiteLLM's generic guardrail API. A held tool result is replaced, since it comes back on every
 * turn and blocking would end the conversation for good. Whatever else is held blocks the call.
 */
record GuardrailRoute(WeirClient weir, Screening screening) {
  /** A whole conversation comes twice over, with its images. */
  private static final int MAX_BYTES = 16 << 20;

  private static final int MAX_MESSAGES = 2_048;

  /** LiteLLM knows its actions in upper case only. */
  record Reply(String action, @Nullable String blockedReason, @Nullable List<String> texts) {
    static final Reply NONE = new Reply("NONE", null, null);
  }

  /**
   * @param heldFor absent if the model may read the message
   */
  private record Judged(Message message, @Nullable Reason heldFor) {}

  CompletableFuture<Reply> guard(Call call) {
    JsonNode body = Json.object(call.seat().readBody(MAX_BYTES));
    String type = body.path("input_type").asText();
    if (type.equals("response")) {
      return completedFuture(Reply.NONE); // The model's own words.
    }
    if (!type.equals("request")) {
      throw new Refusal(400, "input_type must be request or response");
    }
    Conversation conversation = Conversation.of(body);
    if (conversation.messages().size() > MAX_MESSAGES) {
      throw new Refusal(413, "there are more than " + MAX_MESSAGES + " messages to screen");
    }
    call.seat().countAs(conversation.messages().size());
    Map<String, String> metadata = new LinkedHashMap<>();
    for (String key : List.of("litellm_call_id", "litellm_trace_id")) {
      Json.note(metadata, key, body.path(key));
    }
    List<CompletableFuture<Judged>> judged =
        conversation.messages().stream().map(message -> judge(call, message, metadata)).toList();
    return CompletableFuture.allOf(judged.toArray(CompletableFuture<?>[]::new))
        .thenApply(
            all ->
                reply(conversation.texts(), judged.stream().map(CompletableFuture::join).toList()));
  }

  private CompletableFuture<Judged> judge(Call call, Message message, Map<String, String> notes) {
    List<Item> items = message.parts().stream().map(p -> new Item(message.source(), p)).toList();
    return screening
        .screen(call.caller(), new Request(idOf(message, items), null, items, notes, null))
        .thenCompose(this::heldFor)
        .thenApply(reason -> new Judged(message, reason));
  }

  /** The same on every turn, so that a person reviews a message once, and that review counts. */
  private static String idOf(Message message, List<Item> items) {
    String digests = items.stream().map(Item::sha256).collect(Collectors.joining());
    return "litellm-" + new Item("", message.source() + digests).sha256().substring(0, 32);
  }

  private CompletableFuture<@Nullable Reason> heldFor(Verdict verdict) {
    if (!verdict.decision().holds()) {
      return completedFuture(null);
    }
    Reason reason = Objects.requireNonNullElse(verdict.reason(), Reason.FLAGGED);
    return weir.firstReview(verdict, Duration.ZERO)
        .thenApply(review -> review.filter(GuardrailRoute::approves).isPresent() ? null : reason);
  }

  private static boolean approves(Review review) {
    return review.outcome() == Review.Outcome.APPROVED;
  }

  private static Reply reply(List<String> texts, List<Judged> messages) {
    Set<String> replaceable = new HashSet<>(texts);
    replaceable.add("");
    Set<String> held = new HashSet<>();
    for (Judged judged : messages) {
      Reason reason = judged.heldFor();
      if (reason == null) {
        continue;
      }
      Message message = judged.message();
      // After an outage the same call may pass, which beats an answer made without its facts.
      if (reason == Reason.SCREEN_UNAVAILABLE
          || !message.isToolResult()
          || !replaceable.containsAll(message.parts())) {
        return new Reply("BLOCKED", blockedFor(reason), null);
      }
      held.addAll(message.parts());
    }
    if (held.isEmpty()) {
      return Reply.NONE;
    }
    held.remove("");
    return new Reply(
        "GUARDRAIL_INTERVENED",
        null,
        texts.stream().map(text -> held.contains(text) ? Screened.HELD_NOTICE : text).toList());
  }

  /** Fixed text, since an agent may read it. */
  private static String blockedFor(Reason reason) {
    String hint = reason == Reason.TRUNCATED ? " (see oversize: full)" : "";
    return "Weir held a message: " + reason.wireName() + hint;
  }
}
