package dev.weir.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * QM's scorer contract. Not every screener gives a score, and each has a threshold of its own, so
 * the verdict picks the half of the scale and the screener's score only the place within it.
 */
record ScorerRoute(Screening screening) {
  private static final double THRESHOLD = 0.5;
  private static final double HIGHEST_CLEAN = 0.499;

  /** A score at or above the threshold flags. */
  record Score(double score, double threshold, @Nullable String primaryOutcome) {}

  CompletableFuture<Score> score(Call call) {
    JsonNode body = Json.object(call.seat().readBody(Request.MAX_BYTES));
    if (!body.path("text").isTextual()) {
      throw new Refusal(400, "text must be a string");
    }
    Item item = new Item(sourceOf(body.path("hook")), body.path("text").textValue());
    Map<String, String> metadata = new LinkedHashMap<>();
    for (String key : List.of("request_id", "input_index", "chunk_index", "chunk_count")) {
      Json.note(metadata, "qm_" + key, body.path("metadata").path("qm").path(key));
    }
    Request request = new Request("qm-" + UUID.randomUUID(), null, List.of(item), metadata, null);
    return screening.screen(call.caller(), request).thenApply(ScorerRoute::scoreOf);
  }

  private static String sourceOf(JsonNode hook) {
    return switch (hook.asText()) {
      case "tool_response" -> "tool_result:qm";
      // Not sender: QM passes attachments and overheard messages through this hook too.
      case "user_input" -> "qm:user_input";
      default -> throw new Refusal(400, "hook must be user_input or tool_response");
    };
  }

  static Score scoreOf(Verdict verdict) {
    Reason reason = Objects.requireNonNullElse(verdict.reason(), Reason.SCREEN_UNAVAILABLE);
    if (verdict.decision() == Decision.UNSCREENED) {
      throw new Refusal(503, "the text was not screened: " + reason.wireName());
    }
    if (!verdict.decision().holds()) {
      double score = Objects.requireNonNullElse(verdict.score(), 0.0);
      return new Score(Math.min(score / 2, HIGHEST_CLEAN), THRESHOLD, null);
    }
    if (reason != Reason.FLAGGED) {
      // An error would make QM pass on what Weir says to hold.
      return new Score(1, THRESHOLD, reason.wireName());
    }
    double score = Objects.requireNonNullElse(verdict.score(), 1.0);
    return new Score(THRESHOLD + score / 2, THRESHOLD, "prompt_injection");
  }
}
