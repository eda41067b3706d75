package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The session that a server of 2025-11-25 or earlier gives to a client that greets it. */
final class HttpSession {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration FAREWELL = Duration.ofSeconds(1);

  private final Upstream upstream;
  private volatile @Nullable Frame greeting;
  private volatile @Nullable String id;
  private volatile @Nullable String version;

  HttpSession(Upstream upstream) {
    this.upstream = upstream;
  }

  boolean isGreeted() {
    return version != null;
  }

  /** A map that the caller may add to. */
  Map<String, String> headers() {
    Map<String, String> headers = new HashMap<>();
    Optional.ofNullable(id).ifPresent(known -> headers.put(Upstream.SESSION, known));
    Optional.ofNullable(version).ifPresent(known -> headers.put(Upstream.VERSION, known));
    return headers;
  }

  void begin(Frame initialize, Upstream.Answer answer) {
    greeting = initialize;
    id = answer.headers().firstValue(Upstream.SESSION).orElse(null);
  }

  void noteVersion(ObjectNode response) {
    Frame sent = greeting;
    JsonNode agreed = response.at("/result/protocolVersion");
    if (sent != null && Rpc.id(sent.first()).equals(Rpc.id(response)) && agreed.isTextual()) {
      version = agreed.textValue();
    }
  }

  /**
   * Greets the server again, since it has forgotten the session and a client on stdio cannot be
   * told so. The server's answer goes to nobody.
   *
   * @return false if another thread has already done it, or the server refuses
   */
  synchronized boolean renew(String forgotten) throws IOException {
    Frame sent = greeting;
    if (sent == null || !forgotten.equals(id)) {
      return false;
    }
    Map<String, String> headers = Upstream.postHeaders();
    String given;
    try (Upstream.Answer answer = upstream.send("POST", headers, sent, Workers.timer(PATIENCE))) {
      given = answer.headers().firstValue(Upstream.SESSION).orElse(null);
      if (!answer.isOk() || given == null) {
        return false;
      }
      answer.body().transferTo(OutputStream.nullOutputStream());
    }
    headers.putAll(headers());
    headers.put(Upstream.SESSION, given);
    Frame initialized = Frame.of(Rpc.notification("notifications/initialized", Json.object()));
    upstream.send("POST", headers, initialized, Workers.timer(PATIENCE)).close();
    id = given;
    return true;
  }

  void end() {
    Map<String, String> headers = headers();
    id = null;
    if (headers.containsKey(Upstream.SESSION)) {
      try {
        upstream.send("DELETE", headers, null, Workers.timer(FAREWELL)).close();
      } catch (IOException e) {
        // The server will let the session expire.
      }
    }
  }
}
