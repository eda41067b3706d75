package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The relay's Streamable HTTP endpoint, on loopback. It keeps web pages out, and reads each body.
 * The JDK's server is used since it starts in a fraction of Jetty's time and memory.
 */
final class Listener implements AutoCloseable {
  /** The variable with the bearer token that clients must send, if it is set. */
  static final String TOKEN = "WEIR_MCP_TOKEN";

  private static final String LOOPBACK = "(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?";
  private static final Pattern HOST = Pattern.compile(LOOPBACK);
  private static final Pattern ORIGIN = Pattern.compile("https?://" + LOOPBACK);
  private static final Set<String> PATHS = Set.of("/mcp", "/mcp/", "/");
  private static final Set<String> METHODS = Set.of("POST", "GET", "DELETE");

  private final HttpServer server;
  private final Endpoint endpoint;
  private final String token;

  /**
   * @throws UncheckedIOException if it cannot listen
   */
  Listener(int port, Endpoint endpoint, Map<String, String> env) {
    this.endpoint = endpoint;
    this.token = env.getOrDefault(TOKEN, "").strip();
    // Headers and body are written apart, and would otherwise wait 40 ms for each other.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot listen on port " + port + ": " + e.getMessage(), e);
    }
    server.setExecutor(Workers.POOL);
    server.createContext("/", this::serve);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/mcp";
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    Reply reply = new Reply(exchange);
    String method = exchange.getRequestMethod();
    boolean awaitsAnswer = false;
    try {
      if (admit(exchange, reply)) {
        Frame body =
            method.equals("POST") ? Frame.parse(Lines.whole(exchange.getRequestBody())) : null;
        awaitsAnswer =
            body != null
                && !body.requestIds().isEmpty()
                && !body.has(Rpc.INITIALIZE)
                && !body.has("server/discover");
        Workers.POOL.execute(() -> handle(method, exchange.getRequestHeaders(), body, reply));
      }
    } catch (UnreadableFrame e) {
      reply.end(400, e.error("client"));
    }
    reply.serve(awaitsAnswer);
  }

  private void handle(String method, Headers headers, @Nullable Frame body, Reply reply) {
    try {
      endpoint.handle(method, headers, body, reply);
    } catch (RuntimeException e) {
      JsonNode id = body == null ? NullNode.getInstance() : Rpc.id(body.first());
      String cause = e instanceof UncheckedIOException ? e.getMessage() : e.getClass().getName();
      reply.refuse(502, id, Rpc.INTERNAL_ERROR, String.valueOf(cause));
    }
  }

  private boolean admit(HttpExchange exchange, Reply reply) {
    Headers headers = exchange.getRequestHeaders();
    String origin = headers.getFirst("Origin");
    String type = String.valueOf(headers.getFirst("Content-Type")).toLowerCase(Locale.ROOT);
    if (!HOST.matcher(String.valueOf(headers.getFirst("Host"))).matches()
        || (origin != null && !ORIGIN.matcher(origin).matches())) {
      reply.refuse(403, "Host and Origin must name localhost");
    } else if (!PATHS.contains(exchange.getRequestURI().getPath())) {
      reply.refuse(404, "the endpoint is /mcp");
    } else if (!token.isEmpty() && !hasToken(headers)) {
      reply.header("WWW-Authenticate", "Bearer");
      reply.refuse(401, "send the value of " + TOKEN + " as a bearer token");
    } else if (!METHODS.contains(exchange.getRequestMethod())) {
      reply.header("Allow", "POST, GET, DELETE");
      reply.end(405);
    } else if (exchange.getRequestMethod().equals("POST") && !type.startsWith(Upstream.JSON)) {
      reply.refuse(415, "Content-Type must be " + Upstream.JSON);
    } else {
      return true;
    }
    return false;
  }

  private boolean hasToken(Headers headers) {
    String given = String.valueOf(headers.getFirst("Authorization"));
    String scheme = "Bearer ";
    return given.regionMatches(true, 0, scheme, 0, scheme.length())
        && MessageDigest.isEqual(
            token.getBytes(UTF_8), given.substring(scheme.length()).getBytes(UTF_8));
  }
}
