package dev.weir.bench.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.bench.rig.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The client of one relay, which it ends on closing. */
final class Caller implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Process relay;
  private final BufferedReader out;
  private final @Nullable URI url;
  private @Nullable String session;

  Caller(Process relay, boolean listens) throws IOException {
    this.relay = relay;
    this.out = relay.inputReader(UTF_8);
    try {
      this.url = listens ? URI.create(out.readLine().replace("ready url=", "")) : null;
      expect(Servers.INSTRUCTIONS, ask(-1, "initialize", "{}"));
    } catch (IOException | RuntimeException e) {
      relay.destroy();
      throw e;
    }
  }

  void call(int id, String expected) throws IOException {
    expect(expected, ask(id, "tools/call", "{\"name\":\"look\",\"arguments\":{}}"));
  }

  Duration cpu() {
    return relay.info().totalCpuDuration().orElseThrow();
  }

  Jvm jvm() {
    return new Jvm(relay.pid());
  }

  @Override
  public void close() {
    relay.destroy();
    relay.onExit().join();
  }

  private String ask(int id, String method, String params) throws IOException {
    String request =
        "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"%s\",\"params\":%s}\n"
            .formatted(id, method, params);
    if (url == null) {
      relay.getOutputStream().write(request.getBytes(UTF_8));
      relay.getOutputStream().flush();
      return String.valueOf(out.readLine());
    }
    HttpRequest.Builder post =
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .POST(HttpRequest.BodyPublishers.ofString(request));
    if (session != null) {
      post.header("Mcp-Session-Id", session);
    }
    try {
      HttpResponse<String> response = HTTP.send(post.build(), HttpResponse.BodyHandlers.ofString());
      session = response.headers().firstValue("Mcp-Session-Id").orElse(session);
      return response.body();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    }
  }

  private static void expect(String text, String answer) {
    if (!answer.contains(text)) {
      throw new IllegalStateException("the relay answered " + answer);
    }
  }
}
