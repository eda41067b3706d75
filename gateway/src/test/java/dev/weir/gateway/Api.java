package dev.weir.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.weir.verdicts.Wire;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;

/**
 * Calls a gateway over HTTP, and checks every reply against the OpenAPI document that it serves.
 */
final class Api {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  final URI url;
  final JsonNode document;

  record Reply(int status, JsonNode body, HttpHeaders headers) {
    String at(String pointer) {
      return body.at(pointer).asText();
    }
  }

  Api(String url) {
    this.url = URI.create(url);
    HttpRequest request = HttpRequest.newBuilder(this.url.resolve("/v1/openapi.json")).build();
    document = json(HTTP.sendAsync(request, BodyHandlers.ofByteArray()).join().body());
  }

  /** A string is sent as it is, with its single quotes made double. Anything else becomes JSON. */
  Reply post(String path, String token, Object body) {
    return postAsync(path, token, body).join();
  }

  CompletableFuture<Reply> postAsync(String path, String token, Object body) {
    HttpRequest request =
        HttpRequest.newBuilder(url.resolve(path))
            .header("x-api-key", token)
            .header("content-type", "application/json")
            .timeout(RunningWeir.LONG)
            .POST(publisher(body))
            .build();
    return HTTP.sendAsync(request, BodyHandlers.ofByteArray()).thenApply(this::checked);
  }

  private static BodyPublisher publisher(Object body) {
    if (body instanceof BodyPublisher given) {
      return given;
    }
    return BodyPublishers.ofByteArray(
        body instanceof String text ? text.replace('\'', '"').getBytes(UTF_8) : Wire.encode(body));
  }

  private Reply checked(HttpResponse<byte[]> response) {
    JsonNode documented =
        resolved(
            document
                .path("paths")
                .path(response.uri().getPath())
                .at("/post/responses/" + response.statusCode()));
    assertThat(documented.isObject()).as("%s is documented", response).isTrue();
    if (!documented.has("content")) {
      assertThat(response.body()).isEmpty();
      return new Reply(response.statusCode(), MissingNode.getInstance(), response.headers());
    }
    JsonNode body = json(response.body());
    JsonNode described = resolved(documented.at("/content/application~1json/schema"));
    // Stricter than what is published, so that a field that the document lacks is noticed.
    ObjectNode schema = ((ObjectNode) described.deepCopy()).put("additionalProperties", false);
    assertThat(SCHEMAS.getSchema(schema).validate(body)).as("%s", body).isEmpty();
    assertThat(response.headers().firstValue("content-type")).hasValue("application/json");
    return new Reply(response.statusCode(), body, response.headers());
  }

  private JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? document.at(node.get("$ref").asText().substring(1)) : node;
  }

  private static JsonNode json(byte[] bytes) {
    return Wire.decode(bytes, JsonNode.class);
  }
}
