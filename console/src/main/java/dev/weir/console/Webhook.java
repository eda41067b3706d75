package dev.weir.console;

import dev.weir.verdicts.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells people that something new waits for a review. The message is a count and a link: even an id
 * is a sender's text. It has a thread of its own and only reads the index, so nothing waits for it.
 */
final class Webhook implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Webhook.class);
  private static final Duration LOOK_EVERY = Duration.ofSeconds(1);
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** A hold that is indexed later has a higher row id, unless the rows before it have aged out. */
  private record Waiting(long count, long lastRow, long lastAt) {}

  private final Index index;
  private final Indexer indexer;
  private final URI url;
  private final String link;
  private final Duration every;
  private final HttpClient http = HttpClient.newBuilder().connectTimeout(PATIENCE).build();
  private final Thread thread = new Thread(this::run, "weir-console-webhook");
  private Waiting told = new Waiting(0, 0, 0);

  Webhook(Index index, Indexer indexer, WebhookConfig config, URI url, String servedAt) {
    this.index = index;
    this.indexer = indexer;
    this.url = url;
    String console = Objects.requireNonNullElse(config.consoleUrl(), servedAt);
    this.link = console.replaceFirst("/+$", "") + "/#/queue";
    this.every = config.everyOrDefault();
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private void run() {
    try {
      while (true) {
        Thread.sleep((tellOfNews() ? every : LOOK_EVERY).toMillis());
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns whether it tried. After a failure it tries again, as late as after a success. */
  private boolean tellOfNews() throws InterruptedException {
    try {
      // Until then, what has been reviewed may still seem to wait.
      Waiting now = indexer.hasCaughtUp() ? waiting() : told;
      if (now.lastRow() <= told.lastRow() && now.lastAt() <= told.lastAt()) {
        return false;
      }
      int status = post(now.count());
      if (status / 100 == 2) {
        told = now;
      } else {
        LOG.warn("The webhook answered HTTP {}, and will be tried again", status);
      }
    } catch (IOException | RuntimeException e) {
      // The message may quote the URL, which is a secret.
      LOG.warn("The webhook failed, and will be tried again: {}", e.getClass().getSimpleName());
    }
    return true;
  }

  private Waiting waiting() {
    return index.read(
        db ->
            db.select("SELECT count(*), max(rowid), max(at) FROM holds WHERE reviewed = 0")
                .map((row, context) -> new Waiting(row.getLong(1), row.getLong(2), row.getLong(3)))
                .one());
  }

  private int post(long count) throws IOException, InterruptedException {
    String text =
        String.format(
            Locale.ROOT,
            "%,d %s for a review in Weir: %s",
            count,
            count == 1 ? "entry waits" : "entries wait",
            link);
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .version(HttpClient.Version.HTTP_1_1)
            .timeout(PATIENCE)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(Wire.encode(Map.of("text", text))))
            .build();
    // The time-out ends with the headers, so the body is closed unread.
    HttpResponse<InputStream> reply = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
    reply.body().close();
    return reply.statusCode();
  }
}
