package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A Streamable HTTP server whose every response a test plays. */
final class WebServer implements AutoCloseable {
  private final HttpServer http;
  private final BlockingQueue<Call> calls = new LinkedBlockingQueue<>();

  /** One request. In what it sends, ' stands for ". */
  record Call(HttpExchange exchange, JsonNode body) {
    String method() {
      return exchange.getRequestMethod();
    }

    String header(String name) {
      return exchange.getRequestHeaders().getFirst(name);
    }

    Call with(String name, String value) {
      exchange.getResponseHeaders().set(name, value);
      return this;
    }

    void answer(int status, String text) throws IOException {
      byte[] bytes = Side.quoted(text).getBytes(UTF_8);
      with("Content-Type", Upstream.JSON);
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      if (bytes.length > 0) {
        exchange.getResponseBody().write(bytes);
      }
      exchange.close();
    }

    Call stream() throws IOException {
      with("Content-Type", Event.MEDIA_TYPE).exchange.sendResponseHeaders(200, 0);
      return this;
    }

    Call write(String text) throws IOException {
      exchange.getResponseBody().write(Side.quoted(text).getBytes(UTF_8));
      exchange.getResponseBody().flush();
      return this;
    }

    void end() {
      exchange.close();
    }

    void assertHungUpOn() {
      assertThatThrownBy(
              () -> {
                Instant limit = Instant.now().plus(TestWeir.PATIENCE);
                while (Instant.now().isBefore(limit)) {
                  write(":\n\n");
                  Thread.sleep(50);
                }
              })
          .isInstanceOf(IOException.class);
    }
  }

  WebServer() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    http =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    http.createContext(
        "/", each -> calls.add(new Call(each, Json.parse(Lines.whole(each.getRequestBody())))));
    http.start();
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + "/mcp");
  }

  Call next() throws InterruptedException {
    return Objects.requireNonNull(calls.poll(TestWeir.PATIENCE.toSeconds(), SECONDS), "no request");
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
