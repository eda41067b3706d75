package dev.weir.mcp;

import dev.weir.client.Screened;
import dev.weir.client.WeirClient;
import dev.weir.client.WeirException;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has Weir screen an excerpt, and applies the verdict. It remembers what was held, so that the same
 * content passes when it comes again after a reviewer's approval.
 */
final class Inspector {
  private static final int VERDICTS_FOR_ONE_CONTENT = 3;

  private final Gateway gateway;
  private final Map<String, String> metadata;
  private final Consumer<String> notes;
  private final Map<String, List<Verdict>> held = Recent.map(256);

  Inspector(Gateway gateway, @Nullable String server, Consumer<String> notes) {
    this.gateway = gateway;
    this.metadata = server == null ? Map.of() : Map.of("mcp_server", server);
    this.notes = notes;
  }

  /**
   * Masks and cuts the excerpt's message, and returns null. Or else strips it, and says why.
   *
   * @param what names the content for a person, with none of the server's words
   */
  @Nullable Hold screen(Excerpt excerpt, String session, String what) {
    Hold hold;
    try {
      hold = excerpt.items().isEmpty() ? null : judge(excerpt, session, what);
    } catch (WeirException e) {
      notes.accept("withheld " + what + ": " + e.getMessage());
      hold = Hold.of(e);
    }
    if (hold != null) {
      excerpt.strip();
    }
    return hold;
  }

  private @Nullable Hold judge(Excerpt excerpt, String session, String what) {
    List<Item> items = excerpt.items();
    WeirClient weir = gateway.client();
    List<Verdict> earlier = held.isEmpty() ? List.of() : held.getOrDefault(keyOf(items), List.of());
    for (Verdict verdict : earlier) {
      if (isApproved(weir, verdict)) {
        return excerpt.write(Handover.whole(verdict.masked(items))) ? null : Hold.of(verdict);
      }
    }
    Request request = new Request(UUID.randomUUID().toString(), null, items, metadata, null);
    Screened screened = weir.screen(request.withSession(session));
    if (screened.outage().isPresent()) {
      throw screened.outage().get();
    }
    if (excerpt.write(screened.items())) {
      return null;
    }
    Verdict verdict = screened.verdict();
    notes.accept("withheld " + what + "; see `weir review show " + verdict.id() + "`");
    // With no digests it is a refusal, and any other verdict may not know the secrets to mask.
    if (!verdict.items().isEmpty() && verdict.policy() != null) {
      held.put(
          keyOf(items),
          Stream.concat(Stream.of(verdict), earlier.stream())
              .limit(VERDICTS_FOR_ONE_CONTENT)
              .toList());
    }
    return Hold.of(verdict);
  }

  private static boolean isApproved(WeirClient weir, Verdict verdict) {
    return weir.firstReview(verdict, Duration.ZERO)
        .exceptionally(outage -> Optional.empty())
        .join()
        .filter(review -> review.outcome() == Review.Outcome.APPROVED)
        .isPresent();
  }

  private static String keyOf(List<Item> items) {
    return Recent.keyOf(
        items.stream().map(item -> item.source() + " " + item.sha256()).toArray(String[]::new));
  }
}
