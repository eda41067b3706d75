package dev.weir.client;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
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

  private final Producer<byte[], byte[]> producer;
  private final String questions;
  private final Class<A> answerType;
  private final Function<A, String> idOf;
  private final Map<String, Call<A>> byToken = new HashMap<>();
  private final Map<String, Set<Call<A>>> byId = new HashMap<>();
  private final Tail tail;
  private @Nullable WeirException failure;

  /**
   * @param accepts the check of an answer, given whether it carries this call's token
   */
  private record Call<A>(String token, String id, Check<A> accepts, CompletableFuture<A> answer) {}

  /** Whether an answer is about a question. */
  interface Check<A> {
    boolean test(A answer, boolean hasToken);
  }

  Exchange(
      Map<String, ?> kafka,
      Producer<byte[], byte[]> producer,
      String questions,
      String answers,
      Class<A> answerType,
      Function<A, String> idOf) {
    this.producer = producer;
    this.questions = questions;
    this.answerType = answerType;
    this.idOf = idOf;
    this.tail = new Tail(kafka, answers, this::onAnswer, this::failAll);
  }

  /** The future ends with the answer or a {@link WeirException}. Cancel it to stop waiting. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callbacks carry both outcomes.
  CompletableFuture<A> ask(String id, byte[] question, Check<A> accepts) {
    Call<A> call = new Call<>(UUID.randomUUID().toString(), id, accepts, new CompletableFuture<>());
    if (!remember(call)) {
      return call.answer();
    }
    call.answer().whenComplete((answer, fault) -> forget(call));
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(questions, id.getBytes(UTF_8), question);
    record.headers().add(TOKEN_HEADER, call.token().getBytes(UTF_8));
    try {
      producer.send(record, (sent, fault) -> failIfUnsent(call, fault));
    } catch (KafkaException | IllegalStateException e) {
      failIfUnsent(call, e);
    }
    return call.answer();
  }

  private void failIfUnsent(Call<A> call, @Nullable Exception fault) {
    if (fault != null) {
      call.answer()
          .completeExceptionally(WeirException.because("cannot publish to " + questions, fault));
    }
  }

  private void onAnswer(ConsumerRecord<byte[], byte[]> record) {
    Header header = record.headers().lastHeader(TOKEN_HEADER);
    boolean hasToken = header != null && header.value() != null;
    Call<A> called = hasToken ? withToken(new String(header.value(), UTF_8)) : null;
    if (record.value() == null || (hasToken && called == null)) {
      return; // Another client's.
    }
    A answer;
    try {
      answer = Wire.decode(record.value(), answerType);
    } catch (IllegalArgumentException e) {
      return; // Not an answer, so it clears nothing.
    }
    for (Call<A> call : called != null ? List.of(called) : withId(idOf.apply(answer))) {
      if (call.accepts().test(answer, hasToken)) {
        call.answer().complete(answer);
      }
    }
  }

  private synchronized boolean remember(Call<A> call) {
    if (failure != null) {
      call.answer().completeExceptionally(failure);
      return false;
    }
    byToken.put(call.token(), call);
    byId.computeIfAbsent(call.id(), id -> new LinkedHashSet<>()).add(call);
    return true;
  }

  private synchronized void forget(Call<A> call) {
    byToken.remove(call.token());
    Set<Call<A>> calls = byId.get(call.id());
    if (calls != null && calls.remove(call) && calls.isEmpty()) {
      byId.remove(call.id());
    }
  }

  private synchronized @Nullable Call<A> withToken(String token) {
    return byToken.get(token);
  }

  private synchronized List<Call<A>> withId(String id) {
    return List.copyOf(byId.getOrDefault(id, Set.of()));
  }

  private void failAll(WeirException cause) {
    List<Call<A>> calls;
    synchronized (this) {
      failure = cause;
      calls = new ArrayList<>(byToken.values());
    }
    calls.forEach(call -> call.answer().completeExceptionally(cause));
  }

  @Override
  public void close() {
    tail.close();
  }
}
