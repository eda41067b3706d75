package dev.weir.app.exec;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Serves a folder on a loopback address, echoes what is posted, and notes each request. */
final class Site implements AutoCloseable {
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final HttpServer server;
  private final Path folder;

  Site(String address, Path folder) throws IOException {
    this.folder = folder;
    server = HttpServer.create(new InetSocketAddress(address, 0), 0);
    server.createContext("/", this::answer);
    server.createContext("/go", Site::redirectToQuery);
    server.createContext("/break", Site::breakOff);
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  String url() {
    return "http://" + server.getAddress().getHostString() + ":" + port();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static void redirectToQuery(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().add("Location", exchange.getRequestURI().getQuery());
      exchange.sendResponseHeaders(302, -1);
    }
  }

  private static void breakOff(HttpExchange exchange) throws IOException {
    exchange.sendResponseHeaders(200, 0);
    exchange.getResponseBody().write(new byte[100_000]);
    exchange.getResponseBody().flush();
    throw new IOException("the server closes the connection on this");
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(exchange.getRequestURI() + " " + exchange.getRequestHeaders().keySet());
      byte[] body = exchange.getRequestBody().readAllBytes();
      Path file = folder.resolve(exchange.getRequestURI().getPath().substring(1));
      if (Files.isDirectory(file)) {
        file = file.resolve("index.html");
        exchange.getResponseHeaders().add("Content-Type", "text/html");
      }
      if (exchange.getRequestMethod().equals("GET")) {
        if (!Files.exists(file)) {
          exchange.sendResponseHeaders(404, -1);
          return;
        }
        body = Files.readAllBytes(file);
      }
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
