package dev.weir.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.server.Access;
import dev.weir.server.HttpConfig;
import dev.weir.server.TokenConfig;
import dev.weir.server.TokenRole;
import dev.weir.server.WeirServer;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Wire;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A console behind a real HTTP server, and people who call it. */
final class Served implements AutoCloseable {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Console console;
  private final WeirServer server;

  Served(Topics topics, Path index) {
    List<TokenConfig> tokens = new ArrayList<>();
    Map<String, String> env = new HashMap<>();
    for (TokenRole role : TokenRole.values()) {
      Map.of("", List.of("*"), "_a", List.of("team-a"), "_unscoped", List.<String>of())
          .forEach(
              (suffix, scopes) -> {
                String name = role.wireName() + suffix;
                tokens.add(new TokenConfig(name, role, scopes, name, null));
                env.put(name, tokenOf(name));
              });
    }
    tokens.add(new TokenConfig("colleague", TokenRole.ANALYST, List.of("*"), "colleague", null));
    env.put("colleague", tokenOf("colleague"));
    HttpConfig config = new HttpConfig(null, 0, tokens, null, null);
    Map<String, Object> kafka = Weir.PIPELINE.deployment().kafka().forClients();
    console =
        Console.start(
            kafka, topics, index, new Trial(Weir.PIPELINE.engine(), false), Weir.MASKER, null);
    server = WeirServer.start(config, Access.of(config, env), List.of(console));
  }

  static String tokenOf(String name) {
    return "token-of-" + name;
  }

  String url() {
    return server.url();
  }

  /** A role's name for all scopes; with {@code _a} for team-a; with {@code _unscoped} for none. */
  Person as(String name) {
    return new Person(url(), tokenOf(name));
  }

  @Override
  public void close() {
    server.close();
    console.close();
  }

  record Reply(int status, JsonNode body) {
    JsonNode ok() {
      assertThat(status).as("%s", body).isEqualTo(200);
      return body;
    }

    void isRefused(int expected, String cause) {
      assertThat(status).as("%s", body).isEqualTo(expected);
      assertThat(body.path("error").asText()).contains(cause);
    }
  }

  record Person(String url, String token) {
    Reply get(String route) {
      return call("GET", route, "");
    }

    Reply post(String route, Object body) {
      return call("POST", route, new String(Wire.encode(body), UTF_8));
    }

    Reply review(String id, String outcome) {
      return post("reviews", Map.of("id", id, "outcome", outcome));
    }

    Reply grant(String id, String reach) {
      return post("reviews", Map.of("id", id, "outcome", "approved", "grant", reach));
    }

    JsonNode label(Map<String, String> label) {
      return post("labels", Map.of("labels", List.of(label))).ok().at("/results/0");
    }

    /** The pair that was last used in that scope, once there is one. */
    String pair(String scope) {
      return await()
          .until(
              () -> get("comparison/pairs?scope=" + scope).ok().at("/pairs/0/pair").asText(),
              pair -> !pair.isEmpty());
    }

    JsonNode comparison(String scope) {
      return get("comparison?scope=" + scope + "&pair=" + pair(scope)).ok();
    }

    List<String> queue(String scope) {
      return get("queue?fresh=true&scope=" + scope).ok().findValuesAsText("id");
    }

    Reply call(String method, String route, String body) {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(url + "/api/" + route))
              .header("x-api-key", token)
              .method(method, BodyPublishers.ofString(body))
              .build();
      var reply = HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray()).join();
      return new Reply(reply.statusCode(), Wire.decode(reply.body(), JsonNode.class));
    }
  }
}
