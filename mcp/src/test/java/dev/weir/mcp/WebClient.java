package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A client's HTTP requests to the relay. Headers come as names and values in turn. */
record WebClient(URI url) {
  CompletableFuture<HttpResponse<String>> post(String body, String... headers) {
    return TestWeir.HTTP.sendAsync(
        request("POST", body, headers), HttpResponse.BodyHandlers.ofString());
  }

  CompletableFuture<HttpResponse<String>> send(String method, String... headers) {
    return TestWeir.HTTP.sendAsync(
        request(method, "", headers), HttpResponse.BodyHandlers.ofString());
  }

  CompletableFuture<HttpResponse<InputStream>> stream(
      String method, String body, String... headers) {
    return TestWeir.HTTP.sendAsync(
        request(method, body, headers), HttpResponse.BodyHandlers.ofInputStream());
  }

  static String[] modern(String method, String... more) {
    return Stream.concat(
            Stream.of(Upstream.VERSION, "2026-07-28", "Mcp-Method", method), Stream.of(more))
        .toArray(String[]::new);
  }

  static JsonNode nextMessage(Lines stream) throws IOException {
    Event event = Event.next(stream);
    return event.data().isEmpty() ? nextMessage(stream) : Json.parse(event.data());
  }

  /** The last message of a body, which a slow machine may have turned into a stream. */
  static JsonNode message(HttpResponse<String> response) {
    String body = response.body();
    boolean isStream =
        response.headers().firstValue("Content-Type").orElse("").equals(Event.MEDIA_TYPE);
    return Json.parse(isStream ? body.substring(body.lastIndexOf("\ndata: ") + 7) : body);
  }

  private HttpRequest request(String method, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url)
            .timeout(TestWeir.PATIENCE)
            .method(method, HttpRequest.BodyPublishers.ofString(Side.quoted(body)));
    Upstream.postHeaders().forEach(request::header);
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    return request.build();
  }
}
