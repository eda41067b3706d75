package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The response to one HTTP request of a client's: one body, or a stream of events. Any thread may
 * add to it, and only the request's own thread writes, so a slow client holds up no other.
 */
final class Reply {
  private static final Duration BEAT = Duration.ofSeconds(1);
  private static final Duration SLOWEST_READER = Duration.ofSeconds(10);

  /** Only a write shows that a client has hung up, so a response this late becomes a stream. */
  private static final int SILENT_BEATS = 3;

  private final HttpExchange exchange;
  private final BlockingQueue<Step> steps = new ArrayBlockingQueue<>(256);
  private final CompletableFuture<Void> over = new CompletableFuture<>();
  private boolean streaming;
  private boolean ended;

  private interface Step {
    void run() throws IOException;
  }

  Reply(HttpExchange exchange) {
    this.exchange = exchange;
  }

  /** Ends when the response has, or the client has hung up. */
  CompletableFuture<Void> over() {
    return over;
  }

  boolean canStream() {
    String accepted = String.valueOf(exchange.getRequestHeaders().get("Accept"));
    return accepted.contains(Event.MEDIA_TYPE) || accepted.contains("*/*");
  }

  /** Has no effect once the response has begun. */
  void header(String name, String value) {
    add(() -> exchange.getResponseHeaders().set(name, value));
  }

  void beginStream() {
    add(this::stream);
  }

  void event(Event event) {
    add(() -> write(event.onTheWire()));
  }

  /** Sends the frame if the client takes a stream. */
  void aside(Frame frame) {
    if (canStream()) {
      event(Event.of(frame));
    }
  }

  /** Ends with this frame: as the body, or as the stream's last event. */
  void end(int status, Frame frame) {
    end(status, Upstream.JSON, frame.text(), frame);
  }

  /** Ends with no body, or ends the stream. */
  void end(int status) {
    end(status, Upstream.JSON, "", null);
  }

  /**
   * @param inStream takes the place of the status and the body, if a stream has begun
   */
  void end(int status, String mediaType, String body, @Nullable Frame inStream) {
    add(
        () -> {
          ended = true;
          if (!streaming) {
            byte[] bytes = body.getBytes(UTF_8);
            if (bytes.length > 0) {
              exchange.getResponseHeaders().set("Content-Type", mediaType);
            }
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            if (bytes.length > 0) {
              exchange.getResponseBody().write(bytes);
            }
          } else if (inStream != null) {
            write(Event.of(inStream).onTheWire());
          }
        });
  }

  void refuse(int status, JsonNode id, int code, String cause) {
    end(status, Frame.of(Rpc.error(id, code, cause)));
  }

  void refuse(int status, String cause) {
    refuse(status, NullNode.getInstance(), Rpc.INVALID_REQUEST, cause);
  }

  /**
   * Writes until the response has ended.
   *
   * @param mayBecomeStream false where the status or the headers matter more than a hang-up
   */
  void serve(boolean mayBecomeStream) {
    try {
      int silent = 0;
      while (!ended && !over.isDone()) {
        Step step = steps.poll(BEAT.toMillis(), MILLISECONDS);
        if (step != null) {
          step.run();
        } else if (streaming || (mayBecomeStream && canStream() && ++silent >= SILENT_BEATS)) {
          write(":\n\n");
        }
      }
    } catch (IOException e) {
      // The client has hung up.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      exchange.close();
      over.complete(null);
      steps.clear();
    }
  }

  private void add(Step step) {
    try {
      if (!over.isDone() && !steps.offer(step, SLOWEST_READER.toMillis(), MILLISECONDS)) {
        over.complete(null);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void stream() throws IOException {
    if (!streaming) {
      streaming = true;
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", Event.MEDIA_TYPE);
      headers.set("Cache-Control", "no-cache");
      headers.set("X-Accel-Buffering", "no");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().flush();
    }
  }

  private void write(String text) throws IOException {
    stream();
    exchange.getResponseBody().write(text.getBytes(UTF_8));
    exchange.getResponseBody().flush();
  }
}
