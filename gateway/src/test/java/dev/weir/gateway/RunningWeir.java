package dev.weir.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.client.WeirClient;
import dev.weir.policy.Policy;
import dev.weir.server.Access;
import dev.weir.server.HttpConfig;
import dev.weir.server.TokenConfig;
import dev.weir.server.TokenRole;
import dev.weir.server.WeirServer;
import dev.weir.testkit.TestKafka;
import dev.weir.testkit.TestPipeline;
import dev.weir.verdicts.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.awaitility.Awaitility;

/** A real broker and pipeline, with the rules as its screener, and gateways in front of them. */
final class RunningWeir {
  static final Duration LONG = Duration.ofMinutes(3);
  static final String AGENT = "agent-token";
  static final String TRUSTED = "trusted-token";
  static final String CAREFUL = "careful-token";
  static final String SECRET = "a-secret-value";
  static final String REVIEWER = "reviewer-token";

  private static final String POLICY =
      """
      org:
        on_flagged: remove
        skip_sources: ["tool_result:read_file"]
        egress: {denied_hosts: [paste.example.com]}
      scopes:
        team-a: {}
        team-b: {egress: {allowed_hosts: [example.org]}}
        careful: {on_unscreened: strict, on_flagged: hold}
      """;
  private static final List<TokenConfig> TOKENS =
      List.of(
          new TokenConfig("agent", TokenRole.AGENT, List.of("team-a", "team-b"), "A", null),
          new TokenConfig(
              "proxy",
              TokenRole.AGENT,
              List.of("team-a"),
              "T",
              List.of("sender", "tool_result:read_file", "tool_description")),
          new TokenConfig("careful", TokenRole.AGENT, List.of("careful"), "C", null),
          new TokenConfig("on-call", TokenRole.REVIEWER, List.of("*"), "R", null));

  private final List<AutoCloseable> gateways = new ArrayList<>();
  private final TestKafka broker = TestKafka.start();
  private final Policy policy;
  private final TestPipeline pipeline;

  /** The gateway that was started last. */
  Gateway newest;

  RunningWeir() throws IOException {
    policy = Policy.read(Files.writeString(broker.folder().resolve("policy.yaml"), POLICY));
    pipeline = TestPipeline.on(broker).policy(policy).secrets(Map.of("KEY", SECRET)).start();
  }

  Api gateway(GatewayLimits limits) {
    WeirClient client =
        WeirClient.builder(broker.bootstrapServers())
            .kafka(Map.of("default.api.timeout.ms", 120_000))
            .topicPrefix(pipeline.topics().prefix())
            .timeout(limits.timeout())
            .connect();
    HttpConfig http = new HttpConfig(null, 0, TOKENS, null, null);
    Gateway gateway =
        new Gateway(
            client,
            scope -> policy.forScope(scope).orElseThrow().holdsUnscreened(),
            pipeline.engine().admitter()::redacted,
            scope -> policy.forScope(scope).map(one -> one.sandbox().settings(scope, List.of())),
            limits);
    newest = gateway;
    Access access = Access.of(http, Map.of("A", AGENT, "T", TRUSTED, "C", CAREFUL, "R", REVIEWER));
    WeirServer server = WeirServer.start(http, access, List.of(gateway));
    gateways.addAll(List.of(server, client));
    return new Api(server.url());
  }

  /** Writes a review of a verdict or a decision, as the console does. */
  void review(JsonNode subject, String outcome) throws Exception {
    ObjectNode review = subject.deepCopy();
    review.put("outcome", outcome).put("reviewer", "on-call").put("at", "2026-01-05T09:30:00Z");
    pipeline
        .client()
        .write(pipeline.topics().reviews(), subject.get("id").asText(), Wire.encode(review));
  }

  JsonNode audited(Predicate<JsonNode> wanted) {
    return first(pipeline.topics().audit(), wanted);
  }

  JsonNode published(String id) {
    return first(pipeline.topics().inbound(), request -> request.path("id").asText().equals(id));
  }

  private JsonNode first(String topic, Predicate<JsonNode> wanted) {
    return Awaitility.await()
        .atMost(LONG)
        .until(
            () ->
                pipeline.client().read(topic).stream()
                    .map(record -> Wire.decode(record.value(), JsonNode.class))
                    .filter(wanted)
                    .findFirst(),
            Optional::isPresent)
        .orElseThrow();
  }

  void stopPipeline() {
    pipeline.stop();
  }

  void stopBroker() {
    broker.stop();
  }

  void close() throws Exception {
    for (AutoCloseable part : gateways) {
      part.close();
    }
    pipeline.close();
    broker.close();
  }
}
