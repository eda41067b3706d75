package dev.weir.mcp;

import com.fasterxml.jackson.databind.node.NullNode;
import com.sun.net.httpserver.Headers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Streamable HTTP on both sides. Each request becomes one to the server, and its status, session
 * and event ids come back as they were, since a client chooses the protocol's version by them.
 */
final class HttpProxy implements Endpoint {
  /** A client's own credentials are for the relay, and never go to the server. */
  private static final Pattern REQUEST_HEADERS =
      Pattern.compile("(?i)mcp-.*|accept|content-type|last-event-id|traceparent|tracestate");

  private static final List<String> RESPONSE_HEADERS =
      List.of(Upstream.SESSION, Upstream.VERSION, "Retry-After", "Allow");

  private final Guards guards;
  private final Upstream upstream;
  private final Sessions sessions;
  private final Map<String, Conversation> conversations = Recent.map(1_024);

  HttpProxy(Guards guards, Upstream upstream, Sessions sessions) {
    this.guards = guards;
    this.upstream = upstream;
    this.sessions = sessions;
  }

  @Override
  public void handle(String method, Headers given, @Nullable Frame body, Reply reply) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    given.forEach(
        (name, values) -> {
          if (REQUEST_HEADERS.matcher(name).matches()) {
            headers.put(name, String.join(", ", values));
          }
        });
    // Without a session, two clients may use the same id, so each request stands alone.
    String session = headers.get(Upstream.SESSION);
    Conversation conversation =
        session == null || (body != null && Rpc.version(body.first()) != null)
            ? new Conversation(guards, sessions.shared())
            : conversations.computeIfAbsent(
                session, id -> new Conversation(guards, sessions.of(id)));
    Frame admitted = null;
    if (body != null) {
      Conversation.Routed routed =
          conversation.fromClient(
              body, new Conversation.Client(reply::aside, () -> {}, reply.over()));
      admitted = routed.forServer();
      if (admitted == null) {
        Optional.ofNullable(routed.forClient())
            .ifPresentOrElse(refusal -> reply.end(200, refusal), () -> reply.end(202));
        return;
      }
      Optional.ofNullable(routed.forClient()).map(Event::of).ifPresent(reply::event);
    }
    new Exchange(conversation, headers, admitted, reply).run(method);
  }

  @Override
  public void close() {}

  /** One request to the server, and the way back for its response. */
  private final class Exchange {
    private final Conversation conversation;
    private final Map<String, String> headers;
    private final @Nullable Frame request;
    private final Reply reply;

    Exchange(
        Conversation conversation,
        Map<String, String> headers,
        @Nullable Frame request,
        Reply reply) {
      this.conversation = conversation;
      this.headers = headers;
      this.request = request;
      this.reply = reply;
    }

    void run(String method) {
      try (Upstream.Answer answer = upstream.send(method, headers, request, reply.over())) {
        for (String name : RESPONSE_HEADERS) {
          answer.headers().firstValue(name).ifPresent(value -> reply.header(name, value));
        }
        if (answer.isStream()) {
          relayStream(answer);
        } else {
          relayBody(answer);
        }
      } catch (IOException e) {
        fail(upstream.describe(e));
      }
    }

    private void relayStream(Upstream.Answer answer) throws IOException {
      reply.beginStream();
      Lane lane = new Lane();
      Lines lines = new Lines(answer.body(), true);
      try {
        for (Event next = Event.next(lines); next != null; next = Event.next(lines)) {
          Event event = next;
          lane.submit(event.data().length(), turn -> relayEvent(event, turn));
        }
      } finally {
        lane.drain();
      }
      reply.end(200);
    }

    private void relayEvent(Event event, Lane.Turn turn) {
      Frame frame = event.data().isEmpty() ? null : Frame.fromServer(event.data(), guards.notes());
      Event screened = event.with(frame == null ? null : screen(frame));
      turn.await();
      if (!screened.isEmpty()) {
        reply.event(screened);
      }
    }

    private void relayBody(Upstream.Answer answer) throws IOException {
      String body = Lines.whole(answer.body());
      Frame failure = answer.isOk() ? null : failure(answer.describe());
      if (answer.status() == 401) {
        // The client will try to sign in to the relay, and report only that this failed.
        guards.notes().accept(answer.describe());
      }
      if (answer.status() / 100 == 3) {
        fail(answer.describe());
      } else if (body.isBlank()) {
        reply.end(answer.status(), Upstream.JSON, "", failure);
      } else if (Json.parse(body).isObject() || (answer.isOk() && failure("") != null)) {
        Frame frame = screen(Frame.parse(body));
        boolean answers = frame != null && (answer.isOk() || frame.first().hasNonNull("id"));
        String text = frame == null ? "" : frame.text();
        reply.end(answer.status(), Upstream.JSON, text, answers ? frame : failure);
      } else {
        String text = conversation.fromServer(body);
        reply.end(answer.status(), "text/plain; charset=utf-8", text, failure);
      }
    }

    private @Nullable Frame screen(Frame frame) {
      Conversation.Routed routed = conversation.fromServer(frame);
      if (routed.forServer() != null) {
        Map<String, String> own = Upstream.postHeaders();
        for (String name : List.of(Upstream.SESSION, Upstream.VERSION)) {
          Optional.ofNullable(headers.get(name)).ifPresent(value -> own.put(name, value));
        }
        try {
          upstream.send("POST", own, routed.forServer(), reply.over()).close();
        } catch (IOException e) {
          guards.notes().accept(upstream.describe(e));
        }
      }
      return routed.forClient();
    }

    private void fail(String cause) {
      Frame failure = failure(cause);
      Frame body = Frame.of(Rpc.error(NullNode.getInstance(), Rpc.INTERNAL_ERROR, cause));
      reply.end(502, Upstream.JSON, (failure == null ? body : failure).text(), failure);
    }

    private @Nullable Frame failure(String cause) {
      return request == null ? null : request.failed(Rpc.INTERNAL_ERROR, cause);
    }
  }
}
