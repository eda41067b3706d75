package dev.weir.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import javax.net.SocketFactory;

/** A real server with a few routes, and a caller that can send any header. */
record Site(WeirServer server) implements AutoCloseable {
  static final String AGENT = "x-api-key: the-agents-token";
  static final String REVIEWER = "x-api-key: the-reviewers-token";
  static final Map<String, String> ENV =
      Map.of("BOT", "the-agents-token", "ON_CALL", "the-reviewers-token\n");
  static final List<TokenConfig> TOKENS =
      List.of(
          new TokenConfig("bot", TokenRole.AGENT, List.of("team-a", "team-b"), "BOT", null),
          new TokenConfig("on-call", TokenRole.REVIEWER, null, "ON_CALL", null));

  static Site start(TlsConfig tls) {
    HttpConfig config = new HttpConfig(null, 0, TOKENS, List.of("Weir.example.com"), tls);
    return new Site(WeirServer.start(config, Access.of(config, ENV), List.of(Site::routes)));
  }

  /** The whole reply. Host is the server's own unless a header names another. */
  String call(String line, String... headers) throws IOException {
    return call(SocketFactory.getDefault(), line, headers);
  }

  String call(SocketFactory sockets, String line, String... headers) throws IOException {
    URI url = URI.create(server.url());
    String given = String.join("\r\n", headers) + (headers.length == 0 ? "" : "\r\n");
    String host = given.startsWith("Host:") ? "" : "Host: " + url.getAuthority() + "\r\n";
    try (Socket socket = sockets.createSocket(url.getHost(), url.getPort())) {
      String request = line + " HTTP/1.1\r\n" + host + given + "Connection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() {
    server.close();
  }

  private static void routes(RoutesConfig routes, Access access) {
    routes.get("/", http -> http.result("page"));
    routes.get("/healthz", http -> http.result("ok"));
    routes.post(
        "/screen",
        http -> {
          Caller caller = access.require(http, TokenRole.AGENT);
          Calls.body(http, 16);
          http.result(caller.name() + " in " + caller.scopeFor(http.queryParam("scope")));
        });
    routes.get(
        "/fault",
        http -> {
          throw new IllegalStateException("quotes content");
        });
  }
}
