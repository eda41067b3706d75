package dev.weir.app.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Plays two LLMs that answer alike, and a chat service's webhook. */
final class Outside implements AutoCloseable {
  static final String FLAGGED = "xyzzy";

  /** The second LLM refuses text with this word. */
  static final String REFUSED = "plugh";

  static final int TOKENS_A_CALL = 107;

  private static final String REPLY =
      """
      {"choices": [{"index": 0, "finish_reason": "stop",
        "message": {"role": "assistant", "content": "{\\"decision\\":\\"%s\\"}"}}],
       "usage": {"prompt_tokens": 100, "completion_tokens": 7}}
      """;

  record Message(long nanos, String body) {}

  final List<Message> messages = new CopyOnWriteArrayList<>();
  volatile int hookStatus = 200;

  /** The first LLM answers with this status, once this is complete. */
  volatile CompletableFuture<Integer> status = CompletableFuture.completedFuture(200);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  Outside() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  @Override
  public void close() {
    status.complete(200);
    server.stop(0);
    threads.shutdownNow();
  }

  private void answer(HttpExchange call) throws IOException {
    try (call) {
      String asked = new String(call.getRequestBody().readAllBytes(), UTF_8);
      String path = call.getRequestURI().getPath();
      if (path.startsWith("/hook")) {
        int answer = hookStatus;
        messages.add(new Message(System.nanoTime(), asked));
        call.sendResponseHeaders(answer, -1);
        return;
      }
      byte[] reply = REPLY.formatted(asked.contains(FLAGGED) ? "strict" : "auto").getBytes(UTF_8);
      int ofSecond = asked.contains(REFUSED) ? 400 : 200;
      call.sendResponseHeaders(path.startsWith("/first") ? status.join() : ofSecond, reply.length);
      call.getResponseBody().write(reply);
    }
  }
}
