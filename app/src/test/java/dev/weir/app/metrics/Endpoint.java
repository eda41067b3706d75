package dev.weir.app.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;

/** A serving process as Prometheus and an orchestrator see it. */
record Endpoint(String url) {
  static final Duration PATIENCE = Duration.ofMinutes(3);

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static Endpoint in(String readyLine) {
    return new Endpoint(field(readyLine, "http"));
  }

  static String field(String readyLine, String name) {
    Matcher found = Pattern.compile("\\b" + name + "=(\\S+)").matcher(readyLine);
    assertThat(found.find()).as(readyLine).isTrue();
    return found.group(1);
  }

  static ConditionFactory eventually() {
    return await().atMost(PATIENCE).pollInterval(Duration.ofMillis(25));
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    HttpRequest request = HttpRequest.newBuilder(URI.create(url + path)).timeout(PATIENCE).build();
    return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
  }

  /** The status and the body, such as {@code 200 ready}. */
  String probe(String path) throws IOException, InterruptedException {
    HttpResponse<String> reply = get(path);
    return reply.statusCode() + " " + reply.body().strip();
  }

  void awaitProbe(String path, String start) {
    eventually().untilAsserted(() -> assertThat(probe(path)).startsWith(start));
  }

  /** Each series, as it is written, with its value. */
  Map<String, Double> scrape() throws IOException, InterruptedException {
    Map<String, Double> series = new TreeMap<>();
    for (String line : get("/metrics").body().lines().toList()) {
      if (!line.startsWith("#")) {
        int space = line.lastIndexOf(' ');
        series.put(line.substring(0, space), Double.valueOf(line.substring(space + 1)));
      }
    }
    return series;
  }

  /** The one series of that name that has all of these labels, each written as in a query. */
  double value(String name, String... labels) throws IOException, InterruptedException {
    Map<String, Double> series = scrape();
    series.keySet().removeIf(key -> !nameOf(key).equals(name));
    for (String label : labels) {
      series.keySet().removeIf(key -> !key.contains(label.replace('\'', '"')));
    }
    assertThat(series).as(name + " " + String.join(",", labels)).hasSize(1);
    return series.values().iterator().next();
  }

  void awaitValue(double expected, String name, String... labels) {
    eventually().untilAsserted(() -> assertThat(value(name, labels)).as(name).isEqualTo(expected));
  }

  void awaitAbove(double floor, String name, String... labels) {
    eventually().untilAsserted(() -> assertThat(value(name, labels)).as(name).isGreaterThan(floor));
  }

  static String nameOf(String series) {
    return series.replaceFirst("\\{.*", "");
  }
}
