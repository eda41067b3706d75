package dev.weir.mcp;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** A server's Streamable HTTP endpoint. No redirect is followed, and no proxy is used. */
final class Upstream {
  static final String SESSION = "Mcp-Session-Id";
  static final String VERSION = "MCP-Protocol-Version";
  static final String JSON = "application/json";

  private final URI url;
  private final Map<String, String> configured;
  private final CompletableFuture<HttpClient> http;

  /** A response whose body is still to be read. Closing it hangs up. */
  record Answer(int status, HttpHeaders headers, InputStream body) implements AutoCloseable {
    boolean isOk() {
      return status / 100 == 2;
    }

    boolean isStream() {
      return isOk()
          && headers
              .firstValue("Content-Type")
              .filter(type -> type.toLowerCase(Locale.ROOT).startsWith(Event.MEDIA_TYPE))
              .isPresent();
    }

    /** For a status that says no, with what a person can do about it. */
    String describe() {
      return "the server answered with HTTP "
          + status
          + (status / 100 == 3 ? ", a redirect; give --upstream the address that it leads to" : "")
          + (status == 401 ? "; give weir mcp its token with --header" : "");
    }

    @Override
    public void close() {
      try {
        body.close();
      } catch (IOException e) {
        // It is closed either way.
      }
    }
  }

  Upstream(URI url, Map<String, String> configured) {
    this.url = url;
    this.configured = configured;
    this.http = CompletableFuture.supplyAsync(() -> client(url), Workers.POOL);
  }

  /** The headers of a POST that the relay makes up itself. */
  static Map<String, String> postHeaders() {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("Content-Type", JSON);
    headers.put("Accept", JSON + ", " + Event.MEDIA_TYPE);
    return headers;
  }

  /**
   * Returns once the response's headers have come.
   *
   * @param abandoned when this ends, the connection is closed, which cancels the request
   */
  Answer send(
      String method,
      Map<String, String> headers,
      @Nullable Frame body,
      CompletableFuture<?> abandoned)
      throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url)
            .method(
                method,
                body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(body.text()));
    try {
      headers.forEach(request::setHeader);
      configured.forEach(request::setHeader);
    } catch (IllegalArgumentException e) {
      throw new IOException("a header has a character that HTTP does not allow");
    }
    CompletableFuture<HttpResponse<InputStream>> sent =
        http.join().sendAsync(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    Workers.after(abandoned, () -> sent.cancel(true));
    try {
      HttpResponse<InputStream> response = sent.join();
      Answer answer = new Answer(response.statusCode(), response.headers(), response.body());
      Workers.after(abandoned, answer::close);
      return answer;
    } catch (CompletionException | CancellationException e) {
      throw new IOException(e.getCause() == null ? e : e.getCause());
    }
  }

  /** Leaves out the URL's path and query, which may hold a key, and all that the server sent. */
  String describe(IOException fault) {
    if (fault instanceof UnreadableFrame unreadable) {
      return unreadable.describe("server");
    }
    Throwable cause = fault.getCause() == null ? fault : fault.getCause();
    return "no answer from the server at "
        + url.getAuthority()
        + " ("
        + cause.getClass().getSimpleName()
        + ")";
  }

  private static HttpClient client(URI url) {
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Workers.POOL)
            .connectTimeout(Duration.ofSeconds(10));
    if (url.getScheme().equalsIgnoreCase("http")) {
      // The default context reads every trusted certificate, which is slow and here of no use.
      try {
        builder.sslContext(SSLContext.getInstance("TLS")).sslParameters(new SSLParameters());
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
    }
    return builder.build();
  }
}
