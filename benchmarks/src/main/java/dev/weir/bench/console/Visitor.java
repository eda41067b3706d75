package dev.weir.bench.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.verdicts.Wire;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Calls a console as its page does. */
record Visitor(HttpClient http, String url, String token) {
  private static final Pattern SIGN_IN = Pattern.compile("sign-in=(\\S+)/#token=(\\S+)");

  static Visitor of(String readyLine) {
    MatchResult link = SIGN_IN.matcher(readyLine).results().findFirst().orElseThrow();
    HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    return new Visitor(http, link.group(1), link.group(2));
  }

  JsonNode get(String route) {
    return send(route, request(route));
  }

  JsonNode post(String route, Object body) {
    return send(
        route, request(route).POST(HttpRequest.BodyPublishers.ofByteArray(Wire.encode(body))));
  }

  private HttpRequest.Builder request(String route) {
    return HttpRequest.newBuilder(URI.create(url + "/api/" + route)).header("x-api-key", token);
  }

  private JsonNode send(String route, HttpRequest.Builder request) {
    HttpResponse<byte[]> reply =
        http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
    if (reply.statusCode() != 200) {
      throw new IllegalStateException(route + " was answered with HTTP " + reply.statusCode());
    }
    return Wire.decode(reply.body(), JsonNode.class);
  }
}
