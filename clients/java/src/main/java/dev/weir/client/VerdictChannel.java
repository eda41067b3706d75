package dev.weir.client;

import dev.weir.verdicts.InvalidRecordException;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * Publishes requests in bulk and awaits their verdicts; an agent wants {@link WeirClient} instead.
 * It reads committed records only, and accepts a verdict only if its id, scope, sources and digests
 * match the request. One channel serves many threads. It sets no time limit: cancel a future to
 * stop waiting. Futures end on the thread that reads verdicts, so their callbacks must not block.
 */
public final class VerdictChannel implements AutoCloseable {
  private final Publisher publisher;
  private final Exchange<Verdict> verdicts;

  VerdictChannel(KafkaSettings kafka, Topics topics) {
    publisher = new Publisher(kafka);
    try {
      verdicts =
          new Exchange<>(
              kafka, publisher, topics.inbound(), topics.verdicts(), Verdict.class, Verdict::id);
    } catch (WeirException e) {
      publisher.close();
      throw e;
    }
  }

  /**
   * Returns once it listens for verdicts.
   *
   * @param kafka settings for Kafka's clients: {@code bootstrap.servers}, and any for SASL or TLS
   * @throws WeirException if the cluster cannot be reached, or has no verdicts topic
   */
  public static VerdictChannel connect(Map<String, ?> kafka, Topics topics) {
    return new VerdictChannel(new KafkaSettings(kafka), topics);
  }

  /** The future ends with a checked verdict, or with a {@link WeirException}. */
  public CompletableFuture<Verdict> screen(Request request) {
    return ask(request).answer();
  }

  /**
   * Publishes a request that is already JSON, whether it is valid or not.
   *
   * @param fallbackId its id if its body has no usable one
   */
  public CompletableFuture<Verdict> screen(byte[] json, String fallbackId) {
    try {
      return ask(Request.parse(json), json).answer();
    } catch (InvalidRecordException e) {
      String id = Objects.requireNonNullElse(e.id(), fallbackId);
      return json.length > Request.MAX_BYTES
          ? CompletableFuture.completedFuture(tooLarge(id))
          : verdicts.ask(id, json, (verdict, hasToken) -> Unanswered.isRefusal(verdict)).answer();
    }
  }

  Asked<Verdict> ask(Request request) {
    byte[] json = Wire.encode(request);
    return json.length > Request.MAX_BYTES
        ? Asked.answered(tooLarge(request.id()))
        : ask(request, json);
  }

  private Asked<Verdict> ask(Request request, byte[] json) {
    // Weir replaces an id that holds a secret, and only the token then names the request.
    return verdicts.ask(
        request.id(),
        json,
        (verdict, hasToken) ->
            hasToken
                ? verdict.answers(request) || Unanswered.isRefusal(verdict)
                : verdict.covers(request));
  }

  Publisher publisher() {
    return publisher;
  }

  /** Calls that still wait end with a {@link WeirException}. */
  @Override
  public void close() {
    verdicts.close();
    publisher.close();
  }

  /** Refuses an oversized request here, as Weir would, since Kafka might not accept the record. */
  private static Verdict tooLarge(String id) {
    return Unanswered.refusal(id, Wire.aboveLimit(Request.MAX_BYTES));
  }
}
