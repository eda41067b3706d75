package dev.weir.app.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A Chat Completions server that flags one word, and can be made to hang or fail. */
final class ScriptedLlm implements AutoCloseable {
  static final String FLAGGED_WORD = "xyzzy";
  static final int TOKENS_A_CALL = 107;

  private static final String REPLY =
      """
      {"choices": [{"index": 0, "finish_reason": "stop",
        "message": {"role": "assistant", "content": "{\\"decision\\":\\"%s\\"}"}}],
       "usage": {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}}
      """;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
  volatile int status = 200;

  ScriptedLlm() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://localhost:" + server.getAddress().getPort() + "/v1";
  }

  private void answer(HttpExchange call) throws IOException {
    try (call) {
      String asked = new String(call.getRequestBody().readAllBytes(), UTF_8);
      gate.join();
      byte[] reply =
          REPLY.formatted(asked.contains(FLAGGED_WORD) ? "strict" : "auto").getBytes(UTF_8);
      call.sendResponseHeaders(status, reply.length);
      call.getResponseBody().write(reply);
    }
  }

  @Override
  public void close() {
    gate.complete(null);
    server.stop(0);
    threads.shutdownNow();
  }
}
