package dev.weir.client;

import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Sandbox;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Weir over its topics. */
final class KafkaTransport implements Transport {
  private final KafkaSettings kafka;
  private final VerdictChannel verdicts;
  private final Exchange<ActionDecision> decisions;
  private final ReviewWatcher reviews;

  KafkaTransport(KafkaSettings kafka, Topics topics) {
    this.kafka = kafka;
    verdicts = new VerdictChannel(kafka, topics);
    try {
      decisions =
          new Exchange<>(
              kafka,
              verdicts.publisher(),
              topics.actions(),
              topics.decisions(),
              ActionDecision.class,
              ActionDecision::id);
    } catch (WeirException e) {
      verdicts.close();
      throw e;
    }
    reviews = new ReviewWatcher(kafka, topics.reviews());
  }

  @Override
  public Asked<Verdict> ask(Request request) {
    return verdicts.ask(request);
  }

  @Override
  public Asked<ActionDecision> ask(Action action) {
    byte[] json = Wire.encode(action);
    if (json.length > Action.MAX_BYTES) {
      return Asked.answered(Unanswered.decision(action, Wire.aboveLimit(Action.MAX_BYTES)));
    }
    // Weir replaces an id that holds a secret, and only the token then names the action.
    return decisions.ask(
        action.id(),
        json,
        (decision, hasToken) ->
            hasToken
                ? decision.answers(action) || Unanswered.isRefusal(decision)
                : decision.covers(action));
  }

  @Override
  public CompletableFuture<Optional<Review>> firstReview(Verdict verdict, Duration wait) {
    return reviews.first(verdict.id(), review -> review.covers(verdict), wait);
  }

  @Override
  public CompletableFuture<Optional<Review>> firstReview(ActionDecision decision, Duration wait) {
    return reviews.first(decision.id(), review -> review.covers(decision), wait);
  }

  @Override
  public Asked<Sandbox> sandbox(@Nullable String scope) {
    throw new WeirException("only the gateway gives the sandbox's settings, and not Kafka", null);
  }

  @Override
  public WeirException unreachable(String cause) {
    return WeirException.outage(kafka.unreachable() + ": " + cause);
  }

  @Override
  public void close() {
    reviews.close();
    decisions.close();
    verdicts.close();
  }
}
