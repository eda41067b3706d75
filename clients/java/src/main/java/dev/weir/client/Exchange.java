package dev.weir.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.verdicts.Request;
import dev.weir.verdicts.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Publishes to one topic and awaits the answer on another. Ids repeat, so each question carries a
 * random token in a header, which Weir copies to its answer. The token only finds the question: an
 * answer counts when it passes that question's own check.
 *
 * @param <A> the answer's record type
 */
final class Exchange<A> implements AutoCloseable {
  static final String TOKEN_HEADER = "weir-call";

  private final Publisher publisher;
  private final String questions;
  private final Class<A> answerType;
  private final Function<A, String> idOf;
  private final Map<String, OpenQuestion<A>> byToken = new HashMap<>();
  private final Map<String, Set<OpenQuestion<A>>> byId = new HashMap<>();
  private final Tail tail;
  private boolean closed;

  private record OpenQuestion<A>(
      String token, String id, Check<A> accepts, CompletableFuture<A> answer) {}

  /** Whether an answer is about a question, given whether it carries that question's token. */
  interface Check<A> {
    boolean test(A answer, boolean hasToken);
  }

  Exchange(
      KafkaSettings kafka,
      Publisher publisher,
      String questions,
      String answers,
      Class<A> answerType,
      Function<A, String> idOf) {
    this.publisher = publisher;
    this.questions = questions;
    this.answerType = answerType;
    this.idOf = idOf;
    this.tail = new Tail(kafka, answers, this::onAnswer, this::failAll);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callbacks tie the two futures together.
  Asked<A> ask(String id, byte[] question, Check<A> accepts) {
    CompletableFuture<A> answer = new CompletableFuture<>();
    OpenQuestion<A> call = new OpenQuestion<>(UUID.randomUUID().toString(), id, accepts, answer);
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(questions, keyOf(id), question);
    record.headers().add(TOKEN_HEADER, call.token().getBytes(UTF_8));
    CompletableFuture<Void> published =
        remember(call)
            ? publisher.publish(record)
            : CompletableFuture.failedFuture(WeirException.closed());
    published.whenComplete(
        (nothing, fault) -> {
          if (fault != null) {
            answer.completeExceptionally(fault);
          }
        });
    answer.whenComplete(
        (any, fault) -> {
          forget(call);
          if (fault != null) {
            published.cancel(false);
          }
        });
    return new Asked<>(published, answer);
  }

  /**
   * Weir refuses an overlong id. The key is kept short so that such a record still reaches Weir.
   */
  private static byte[] keyOf(String id) {
    return id.substring(0, Math.min(id.length(), Request.MAX_NAME_UNITS + 1)).getBytes(UTF_8);
  }

  private void onAnswer(ConsumerRecord<byte[], byte[]> record) {
    Header header = record.headers().lastHeader(TOKEN_HEADER);
    boolean hasToken = header != null && header.value() != null;
    OpenQuestion<A> called = hasToken ? withToken(new String(header.value(), UTF_8)) : null;
    if (record.value() == null || (hasToken ? called == null : isIdle())) {
      return; // The answer belongs to another client.
    }
    A answer;
    try {
      answer = Wire.decode(record.value(), answerType);
    } catch (IllegalArgumentException e) {
      return; // An unreadable record answers no question.
    }
    for (OpenQuestion<A> call : called != null ? List.of(called) : withId(idOf.apply(answer))) {
      if (call.accepts().test(answer, hasToken)) {
        call.answer().complete(answer);
      }
    }
  }

  private synchronized boolean remember(OpenQuestion<A> call) {
    if (closed) {
      return false;
    }
    byToken.put(call.token(), call);
    byId.computeIfAbsent(call.id(), id -> new LinkedHashSet<>()).add(call);
    return true;
  }

  private synchronized void forget(OpenQuestion<A> call) {
    byToken.remove(call.token());
    Set<OpenQuestion<A>> calls = byId.get(call.id());
    if (calls != null && calls.remove(call) && calls.isEmpty()) {
      byId.remove(call.id());
    }
  }

  private synchronized @Nullable OpenQuestion<A> withToken(String token) {
    return byToken.get(token);
  }

  private synchronized boolean isIdle() {
    return byToken.isEmpty();
  }

  private synchronized List<OpenQuestion<A>> withId(String id) {
    return List.copyOf(byId.getOrDefault(id, Set.of()));
  }

  private void failAll(WeirException cause) {
    List<OpenQuestion<A>> calls;
    synchronized (this) {
      calls = new ArrayList<>(byToken.values());
    }
    calls.forEach(call -> call.answer().completeExceptionally(cause));
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    failAll(WeirException.closed());
    tail.close();
  }
}
