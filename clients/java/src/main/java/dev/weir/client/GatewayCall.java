package dev.weir.client;

import dev.weir.verdicts.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP requests made for one answer, one after another. They block, and are broken off when the
 * answer's future ends.
 *
 * <p>It uses {@link HttpURLConnection}, which keeps connections alive, because the JDK's newer
 * client sets up TLS even for {@code http}, and that costs a short-lived command most of its time.
 */
final class GatewayCall {
  private static final int MAX_ANSWER_BYTES = 16 << 20;
  private static final int CONNECT_MILLIS = 10_000;
  private static final int MAX_CAUSE_UNITS = 500;

  private final GatewayLink link;
  private final @Nullable SSLSocketFactory tls;
  private final CompletableFuture<?> answer;
  private final CompletableFuture<Void> connected = new CompletableFuture<>();
  private @Nullable HttpURLConnection open;

  /** The gateway's form of an error. */
  private record Fault(@Nullable String error) {}

  /** What the gateway said. */
  static final class Reply {
    final int status;
    final byte[] body;
    final Duration retryAfter;

    Reply(int status, byte[] body, Duration retryAfter) {
      this.status = status;
      this.body = body;
      this.retryAfter = retryAfter;
    }

    /** The record in the body, or null if it is no such record. */
    <T> @Nullable T as(Class<T> type) {
      try {
        return Wire.decode(body, type);
      } catch (IllegalArgumentException e) {
        return null;
      }
    }

    /** One short line, whatever a proxy on the way has answered. */
    String cause() {
      Fault fault = as(Fault.class);
      String said = fault == null || fault.error() == null ? "" : ": " + fault.error();
      String line = ("HTTP " + status + said).replaceAll("[\\p{Cc}\\p{Cf}]", " ");
      return line.substring(0, Math.min(line.length(), MAX_CAUSE_UNITS));
    }
  }

  /**
   * @param closer runs the breaking off, which may block
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  GatewayCall(
      GatewayLink link,
      @Nullable SSLSocketFactory tls,
      CompletableFuture<?> answer,
      Executor closer) {
    this.link = link;
    this.tls = tls;
    this.answer = answer;
    answer.whenComplete(
        (result, fault) -> {
          HttpURLConnection abandoned = release();
          if (abandoned != null) {
            closer.execute(abandoned::disconnect);
          }
        });
  }

  static WeirException unreachable(GatewayLink link, String cause) {
    return WeirException.outage(
        "cannot reach Weir at " + link + " (" + cause + "); " + GatewayLink.HOW_TO_START);
  }

  /** Ends once a connection has been made. */
  CompletableFuture<Void> connected() {
    return connected;
  }

  /**
   * A POST of the body, or a GET with none.
   *
   * @param patience how long the gateway may be silent; zero for as long as the answer is awaited
   * @throws WeirException an outage, if no whole reply came
   */
  Reply send(String path, byte @Nullable [] body, Duration patience) {
    GatewayLink current = link.current();
    try {
      HttpURLConnection http = prepare(current, path, body != null);
      http.setReadTimeout((int) patience.toMillis());
      http.connect();
      hold(http);
      connected.complete(null);
      if (body != null) {
        try (OutputStream out = http.getOutputStream()) {
          out.write(body);
        }
      }
      return read(http);
    } catch (IOException e) {
      throw unreachable(current, e.getMessage() == null ? e.toString() : e.getMessage());
    } finally {
      release();
    }
  }

  private HttpURLConnection prepare(GatewayLink to, String path, boolean posts) throws IOException {
    // A proxy or a redirect would carry the token and the content to a host that nobody named.
    HttpURLConnection http =
        (HttpURLConnection) URI.create(to.url() + path).toURL().openConnection(Proxy.NO_PROXY);
    http.setInstanceFollowRedirects(false);
    if (tls != null && http instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(tls);
    }
    http.setConnectTimeout(CONNECT_MILLIS);
    http.setUseCaches(false);
    http.setDoOutput(posts);
    http.setRequestProperty("x-api-key", to.token());
    http.setRequestProperty("Accept", "application/json");
    http.setRequestProperty("Content-Type", "application/json");
    return http;
  }

  private static Reply read(HttpURLConnection http) throws IOException {
    int status = http.getResponseCode();
    Duration retryAfter = Duration.ofSeconds(Math.max(1, http.getHeaderFieldInt("Retry-After", 1)));
    try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
      byte[] body = in == null ? new byte[0] : in.readNBytes(MAX_ANSWER_BYTES + 1);
      if (body.length > MAX_ANSWER_BYTES) {
        http.disconnect();
        throw WeirException.outage("the gateway's answer is above 16 MiB");
      }
      return new Reply(status, body, retryAfter);
    }
  }

  private synchronized void hold(HttpURLConnection http) {
    if (answer.isDone()) {
      http.disconnect();
      throw WeirException.closed();
    }
    open = http;
  }

  private synchronized @Nullable HttpURLConnection release() {
    HttpURLConnection held = open;
    open = null;
    return held;
  }
}
