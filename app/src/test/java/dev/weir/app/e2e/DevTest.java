package dev.weir.app.e2e;

import static dev.weir.app.e2e.Provider.ATTACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.client.Checked;
import dev.weir.client.GatewayLink;
import dev.weir.client.Screened;
import dev.weir.client.WeirClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code weir dev} does when it is given neither tokens nor a folder. */
class DevTest {
  @TempDir private static Path folder;
  private static Map<String, String> env;
  private static String config;
  private static Dev dev;
  private static String agent;
  private static String person;

  @BeforeAll
  static void configure() throws IOException {
    Files.writeString(
        folder.resolve("policy.yaml"),
        "org: {posture: Dangerous}\nscopes: {a: {posture: Strict}, b: {posture: Auto}}");
    String yaml = "{screener: rules, topics: {partitions: 1}, policy_file: policy.yaml}";
    config = "--config=" + Files.writeString(folder.resolve("dev.yaml"), yaml);
    env =
        Map.of(
            "XDG_DATA_HOME", folder.resolve("share").toString(),
            "XDG_STATE_HOME", folder.resolve("state").toString());
    start();
  }

  @AfterAll
  static void stop() {
    dev.close();
  }

  @Test
  void theAgentCannotApproveItsOwnCommandAndThePersonsTokenIsNoAgents() throws Exception {
    JsonNode action = Json.object("id", "own", "command", "rm -rf own");
    JsonNode approval = Json.object("id", "own", "outcome", "approved", "grant", "always");
    dev.post(agent, "/v1/check", action);

    assertThat(dev.call(agent, "/api/reviews", approval).statusCode()).isEqualTo(403);
    assertThat(dev.call(agent, "/api/queue", null).statusCode()).isEqualTo(403);
    assertThat(new String(dev.call(person, "/v1/check", action).body(), UTF_8))
        .contains("needs a token with the role agent", "agent-token=");
    assertThat(dev.post(agent, "/v1/check", action).get("decision").asText())
        .isEqualTo("require_approval");
  }

  @Test
  void theAgentsFileIsPrivateHoldsNoPersonsTokenAndComesBack() throws Exception {
    Path file = folder.resolve("state/weir/agent.env");
    String text = "WEIR_URL=" + dev.after("http=") + "\nWEIR_TOKEN=" + agent + "\n";
    assertThat(file).hasContent(text);
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      assertThat(Files.getPosixFilePermissions(file))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    Files.delete(file); // As a later weir dev does when it ends.

    await().atMost(Deployed.PATIENCE).untilAsserted(() -> assertThat(file).hasContent(text));
  }

  @Test
  void aClientThatFoundTheFileScreensChecksAndAwaitsReviews() throws Exception {
    try (WeirClient weir = client()) {
      assertThat(weir.screen("web", "The key is " + agent).content())
          .isEqualTo("The key is <redacted:WEIR_DEV_AGENT_TOKEN>");
      assertThat(weir.checkCommand("ls").isAllowed()).isTrue();
      Checked call = weir.checkTool("get_level", "{\"river\": \"Ouse\", \"above\": 1.50}");
      assertThat(call.isAllowed()).isTrue();
      assertThat(call.decision()).extracting("session", "cwd").containsExactly("s-1", "/work");
      assertThat(weir.sandbox().scope()).isEqualTo("b");
      Screened held = weir.screen("web", ATTACK);
      Checked asked = weir.checkCommand("rm -rf found");
      assertThat(weir.awaitReview(held, Duration.ZERO).isUsable()).isFalse();
      assertThat(weir.awaitReview(asked, Duration.ofMillis(50)).needsApproval()).isTrue();

      CompletableFuture<Checked> reviewed = weir.awaitReviewAsync(asked, Deployed.PATIENCE);
      for (String id : List.of(held.verdict().id(), asked.decision().id())) {
        dev.post(person, "/api/reviews", Json.object("id", id, "outcome", "approved"));
      }

      assertThat(reviewed.get().isAllowed()).isTrue();
      assertThat(weir.awaitReview(held, Deployed.PATIENCE).content()).isEqualTo(ATTACK);
    }
  }

  @Test
  void bothTokensAreMasked() throws Exception {
    dev.post(agent, "/v1/screen", Json.request("tokens", dev.ready()).put("scope", "a"));

    try (Deployed weir = deployed("weir", "")) {
      assertThat(weir.read("weir.audit", "read_committed"))
          .map(record -> new String(record.value(), UTF_8))
          .noneMatch(record -> record.contains(agent) || record.contains(person))
          .anyMatch(record -> record.contains("<redacted:WEIR_DEV_AGENT_TOKEN>"))
          .anyMatch(record -> record.contains("<redacted:WEIR_SIGN_IN_TOKEN>"));
    }
  }

  @Test
  void theStrictPostureScreens() throws Exception {
    JsonNode verdict = dev.post(agent, "/v1/screen", Json.request("s", ATTACK).put("scope", "a"));

    assertThat(verdict.get("reason").asText()).isEqualTo("flagged");
  }

  @Test
  void aSecondOneOnTheFolderSaysWhatToDo() throws Exception {
    try (WeirProcess second = Dev.launch(folder, env, config)) {
      assertThat(second.awaitExit()).isEqualTo(2);
      assertThat(second.err()).contains("weir: another weir dev is using", "--temporary");
    }
  }

  @Test
  void reviewsGrantsAndLabelsOutlastItInAPrivateFolder() throws Exception {
    dev.post(agent, "/v1/screen", Json.request("kept", ATTACK).put("scope", "a"));
    dev.post(agent, "/v1/check", Json.object("id", "granted", "command", "rm -rf kept"));
    dev.post(person, "/api/reviews", Json.object("id", "kept", "outcome", "denied"));
    dev.post(
        person,
        "/api/reviews",
        Json.object("id", "granted", "outcome", "approved", "grant", "always"));
    JsonNode label = Json.object("id", "kept", "label", "injection");
    dev.post(person, "/api/labels", Json.object("labels", List.of(label)));

    try (WeirClient weir = client()) {
      assertThat(dev.process().terminate()).isZero();
      assertThat(folder.resolve("state/weir")).isEmptyDirectory();
      assertThat(weir.checkCommand("ls").decision().reason()).contains("start it with `weir dev`");
      start();
      assertThat(weir.checkCommand("ls").isAllowed()).as("with the new token").isTrue();
    }

    await()
        .atMost(Deployed.PATIENCE)
        .untilAsserted(
            () -> {
              assertThat(dev.history(person, "kept", "review", "outcome"))
                  .containsExactly("denied");
              assertThat(dev.history(person, "kept", "label", "label"))
                  .containsExactly("injection");
            });
    JsonNode again = dev.post(agent, "/v1/check", Json.object("command", "rm -rf kept"));
    assertThat(again.get("decision").asText()).isEqualTo("allow");
    Dev.requirePrivate(folder.resolve("share/weir"));
  }

  /** It is here to share the broker. */
  @Test
  void weirRunStartsTheConfiguredShadowsAndAConsoleStopsWithoutItsTopics() throws Exception {
    String yaml =
        "topics: {partitions: 1}\nscreener: rules\nshadows: [b]\nscreeners: {b: {type: rules}}";
    try (Deployed weir = deployed("other", yaml)) {
      weir.serve("run");
      WeirProcess console = weir.start("console");
      weir.publish("inbound", Json.request("shadowed", ATTACK));

      assertThat(weir.awaitRecords("comparisons", 1).get(0).at("/shadow/screener").asText())
          .isEqualTo("b");

      console.awaitReady();
      try (Admin admin = Admin.create(Map.of("bootstrap.servers", dev.after("kafka=")))) {
        admin.deleteTopics(List.of("other.labels")).all().get();
      }
      assertThat(console.awaitExit()).isEqualTo(2);
      assertThat(console.err()).contains("other.labels");
    }
  }

  private static WeirClient client() {
    return WeirClient.builder(GatewayLink.find(env))
        .scope("b")
        .session("s-1")
        .cwd("/work")
        .timeout(Deployed.PATIENCE)
        .connect();
  }

  private static void start() throws IOException {
    dev = Dev.start(folder, env, config);
    agent = dev.after("agent-token=");
    person = dev.after("#token=");
  }

  private static Deployed deployed(String prefix, String yaml) throws IOException {
    return new Deployed(Map.of("bootstrap.servers", dev.after("kafka=")), prefix, folder, yaml);
  }
}
