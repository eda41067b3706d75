package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Streamable HTTP server, for a client that speaks stdio. This does what that client's own HTTP
 * transport would: it keeps the session, writes the headers, and resumes a stream that breaks.
 */
final class HttpPeer implements Peer {
  private static final int NOT_FOUND = 404;
  private static final int MOST_TRIES = 5;
  private static final int MOST_QUOTED_UNITS = 2_000;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Upstream upstream;
  private final Consumer<Frame> frames;
  private final Consumer<String> notes;
  private final MirroredHeaders mirrored = new MirroredHeaders();
  private final HttpSession session;
  private final Map<JsonNode, Exchange> exchanges = new ConcurrentHashMap<>();
  private final CompletableFuture<Integer> ended = new CompletableFuture<>();
  private final AtomicReference<@Nullable Exchange> listening = new AtomicReference<>();

  HttpPeer(Upstream upstream, Consumer<Frame> frames, Consumer<String> notes) {
    this.upstream = upstream;
    this.frames = frames;
    this.notes = notes;
    this.session = new HttpSession(upstream);
  }

  @Override
  public void send(Frame frame) {
    Exchange cancelled = exchanges.get(Rpc.cancelledBy(frame.first()));
    if (cancelled != null) {
      cancelled.over.complete(null);
    }
    // From 2026-07-28 on, hanging up is the only way to cancel.
    if (frame.has(Rpc.CANCELLED) && !session.isGreeted()) {
      return;
    }
    Exchange exchange = new Exchange(frame.requestIds());
    exchange.unanswered.forEach(id -> exchanges.put(id, exchange));
    Workers.POOL.execute(() -> exchange.post(frame));
    // What follows a greeting or a notification relies on the server having taken it.
    if (frame.requestIds().isEmpty() || frame.has(Rpc.INITIALIZE)) {
      Workers.await(exchange.over, PATIENCE);
    }
    if (frame.has("notifications/initialized")) {
      listen();
    }
  }

  @Override
  public void endInput() {}

  @Override
  public CompletableFuture<Integer> ended() {
    return ended;
  }

  @Override
  public void close() {
    Stream.concat(exchanges.values().stream(), Stream.ofNullable(listening.get()))
        .forEach(exchange -> exchange.over.complete(null));
    session.end();
    ended.complete(0);
  }

  /** Opens the stream for what the server says unasked, in place of any earlier one. */
  private void listen() {
    Exchange exchange = new Exchange(List.of());
    Optional.ofNullable(listening.getAndSet(exchange)).ifPresent(old -> old.over.complete(null));
    Workers.POOL.execute(() -> exchange.follow(() -> true));
  }

  /** One POST or GET, with the GETs that resume it. One thread works on it. */
  private final class Exchange {
    final CompletableFuture<Void> over = new CompletableFuture<>();
    final Set<JsonNode> unanswered;
    private @Nullable String lastEvent;
    private Duration retry = Duration.ofSeconds(1);

    Exchange(List<JsonNode> requests) {
      unanswered = new HashSet<>(requests);
    }

    void post(Frame frame) {
      String cause = "the server closed the stream before it answered";
      try (Upstream.Answer answer = open(frame)) {
        if (answer.isStream()) {
          read(answer);
        } else {
          cause = readBody(answer, frame);
        }
      } catch (IOException e) {
        cause = upstream.describe(e);
        lastEvent = e instanceof UnreadableFrame ? null : lastEvent;
      }
      if (lastEvent != null && !unanswered.isEmpty() && !Workers.await(over, retry)) {
        follow(() -> !unanswered.isEmpty());
      }
      for (JsonNode id : List.copyOf(unanswered)) {
        exchanges.remove(id, this);
        if (!over.isDone()) {
          frames.accept(Frame.of(Rpc.error(id, Rpc.INTERNAL_ERROR, cause)));
        }
      }
      over.complete(null);
    }

    void follow(BooleanSupplier wanted) {
      int failures = 0;
      do {
        Map<String, String> headers = session.headers();
        headers.put("Accept", Event.MEDIA_TYPE);
        Optional.ofNullable(lastEvent).ifPresent(id -> headers.put("Last-Event-ID", id));
        try (Upstream.Answer answer = upstream.send("GET", headers, null, over)) {
          if (!answer.isStream()) {
            return; // The server offers no such stream.
          }
          failures = 0;
          read(answer);
        } catch (UnreadableFrame e) {
          notes.accept(upstream.describe(e));
          return;
        } catch (IOException e) {
          failures++;
        }
      } while (failures < MOST_TRIES
          && wanted.getAsBoolean()
          && !Workers.await(over, retry.multipliedBy(1L << failures)));
    }

    private Upstream.Answer open(Frame frame) throws IOException {
      Map<String, String> headers = headersFor(frame);
      Upstream.Answer answer = upstream.send("POST", headers, frame, over);
      String known = headers.get(Upstream.SESSION);
      if (frame.has(Rpc.INITIALIZE)) {
        session.begin(frame, answer);
      } else if (answer.status() == NOT_FOUND && known != null && !unanswered.isEmpty()) {
        answer.close();
        if (session.renew(known)) {
          listen();
        }
        return upstream.send("POST", headersFor(frame), frame, over);
      }
      return answer;
    }

    private Map<String, String> headersFor(Frame frame) {
      Map<String, String> headers = Upstream.postHeaders();
      if (Rpc.version(frame.first()) != null) {
        headers.putAll(mirrored.of(frame.first()));
      } else if (!frame.has(Rpc.INITIALIZE)) {
        headers.putAll(session.headers());
      }
      return headers;
    }

    private void read(Upstream.Answer answer) throws IOException {
      boolean awaitsAnswers = !unanswered.isEmpty();
      Lines lines = new Lines(answer.body(), true);
      for (Event event = Event.next(lines); event != null; event = Event.next(lines)) {
        lastEvent = event.id() == null ? lastEvent : event.id();
        if (event.retryMillis() != null) {
          retry = Duration.ofMillis(Math.max(100, event.retryMillis()));
        }
        if (!event.data().isEmpty()) {
          hand(Frame.fromServer(event.data(), notes));
        }
        if (awaitsAnswers && unanswered.isEmpty()) {
          // Only a stream that is read to its end leaves a connection that can be used again.
          Workers.after(Workers.timer(Duration.ofMillis(100)), () -> over.complete(null));
        }
      }
    }

    /** Returns what to say of a request that the body does not answer. */
    private String readBody(Upstream.Answer answer, Frame request) throws IOException {
      String body = Lines.whole(answer.body());
      JsonNode json = Json.parse(body);
      if (json instanceof ObjectNode error && !answer.isOk() && error.at("/error/code").isInt()) {
        // Over HTTP such an error needs no id, but over stdio it does.
        request.requestIds().forEach(id -> hand(Frame.of(error.deepCopy().set("id", id))));
      } else if (answer.isOk() && !body.isBlank() && !unanswered.isEmpty()) {
        hand(Frame.parse(body));
      }
      if (!answer.isOk() && request.requestIds().isEmpty()) {
        notes.accept(answer.describe());
      }
      boolean isQuotable = !body.isBlank() && body.length() <= MOST_QUOTED_UNITS;
      return answer.describe() + (isQuotable ? ": " + body.strip() : "");
    }

    private void hand(@Nullable Frame frame) {
      if (frame == null) {
        return;
      }
      for (ObjectNode message : frame.messages()) {
        if (Rpc.isResponse(message)) {
          unanswered.remove(Rpc.id(message));
          exchanges.remove(Rpc.id(message), this);
          mirrored.learn(message);
          session.noteVersion(message);
        }
      }
      frames.accept(frame);
    }
  }
}
