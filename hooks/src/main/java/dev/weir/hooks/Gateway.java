package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.client.GatewayLink;
import dev.weir.client.WeirException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The three routes that a hook calls. {@code WeirClient} does the same and more, but binding its
 * records takes a new JVM longer than a hook may run. The gateway has already checked each answer
 * against its question, and applied its masks and cuts.
 *
 * <p>Every method throws {@link CannotJudge} unless it got an answer.
 */
final class Gateway {
  private static final int CONNECT_MILLIS = 5_000;
  private static final int MAX_ANSWER_BYTES = 32 << 20;
  private static final int MAX_REVIEW_POLL_SECONDS = 20;

  private final Map<String, String> env;
  private final @Nullable String scope;
  private final String session;
  private final Instant deadline;

  Gateway(Map<String, String> env, @Nullable String scope, String session, Instant deadline) {
    this.env = env;
    this.scope = scope;
    this.session = session;
    this.deadline = deadline;
  }

  /** The decision on an action. */
  JsonNode check(ObjectNode action) {
    return ask("/v1/check", action);
  }

  Screened screen(List<Part> parts) {
    ObjectNode request = Json.object().put("oversize", "full");
    request.put("expires_at", deadline.toString());
    ArrayNode items = request.putArray("items");
    for (Part part : parts) {
      items.add(part.item());
    }
    return new Screened(parts, ask("/v1/screen", request));
  }

  /** The outcome of the first review of a verdict or a decision, or empty if it has none. */
  String reviewOf(JsonNode answer) {
    return review(answer, 0);
  }

  /** The same, but it waits for one until just before the deadline. */
  String awaitReviewOf(JsonNode answer) {
    String outcome;
    long seconds;
    do {
      seconds = Math.max(0, Math.min(millisLeft() / 1_000 - 1, MAX_REVIEW_POLL_SECONDS));
      outcome = review(answer, seconds);
    } while (outcome.isEmpty() && seconds > 0);
    return outcome;
  }

  private String review(JsonNode answer, long seconds) {
    return post("/v1/review?wait_seconds=" + seconds, answer).path("outcome").asText("");
  }

  private JsonNode ask(String path, ObjectNode question) {
    // Short, since a person types it to approve; the secure generator is slow to start.
    String id = "h-" + Long.toHexString(ThreadLocalRandom.current().nextLong() >>> 16);
    question.put("id", id);
    if (scope != null) {
      question.put("scope", scope);
    }
    if (!session.isEmpty()) {
      question.put("session", session);
    }
    JsonNode answer = post(path, question);
    if (!id.equals(answer.path("id").textValue()) || !answer.path("decision").isTextual()) {
      throw new CannotJudge("what came back is not Weir's answer; check WEIR_URL");
    }
    return answer;
  }

  private JsonNode post(String path, JsonNode body) {
    GatewayLink link = link();
    byte[] bytes = Json.bytes(body);
    try {
      while (true) {
        HttpURLConnection http = send(link, path, bytes);
        int status = http.getResponseCode();
        JsonNode answer;
        try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
          answer = Json.read(in == null ? new byte[0] : in.readNBytes(MAX_ANSWER_BYTES));
        }
        if (status == 200 || status == 204) {
          return answer;
        }
        long pause = 1_000L * Math.max(1, http.getHeaderFieldInt("Retry-After", 1));
        if (status != 429 || pause >= millisLeft()) {
          throw new CannotJudge(
              "Weir at " + link + " gave HTTP " + status + " " + answer.path("error").asText(""));
        }
        Thread.sleep(pause);
      }
    } catch (IOException e) {
      throw new CannotJudge(
          "cannot reach Weir at "
              + link
              + " ("
              + e.getMessage()
              + "); "
              + GatewayLink.HOW_TO_START);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CannotJudge("the hook was interrupted");
    }
  }

  private HttpURLConnection send(GatewayLink link, String path, byte[] body) throws IOException {
    // A proxy or a redirect would carry the token and the content to a host that nobody named.
    HttpURLConnection http =
        (HttpURLConnection) URI.create(link.url() + path).toURL().openConnection(Proxy.NO_PROXY);
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout(CONNECT_MILLIS);
    http.setReadTimeout((int) Math.max(1, millisLeft()));
    http.setDoOutput(true);
    http.setRequestProperty("x-api-key", link.token());
    http.setRequestProperty("Accept", "application/json");
    http.setRequestProperty("Content-Type", "application/json");
    try (OutputStream out = http.getOutputStream()) {
      out.write(body);
    }
    return http;
  }

  private GatewayLink link() {
    try {
      return GatewayLink.find(env);
    } catch (WeirException e) {
      throw new CannotJudge(String.valueOf(e.getMessage()));
    }
  }

  private long millisLeft() {
    return Duration.between(Instant.now(), deadline).toMillis();
  }
}
