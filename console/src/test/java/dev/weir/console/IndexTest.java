package dev.weir.console;

import static dev.weir.console.Weir.ATTACK;
import static dev.weir.console.Weir.CONSOLE;
import static dev.weir.console.Weir.KAFKA;
import static dev.weir.console.Weir.TOPICS;
import static dev.weir.console.Weir.eventually;
import static dev.weir.console.Weir.judge;
import static dev.weir.console.Weir.screen;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.console.Served.Person;
import dev.weir.topology.Deployment;
import dev.weir.topology.Provisioning;
import dev.weir.topology.TopicsConfig;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexTest {
  @TempDir private Path folder;

  @Test
  void itResumesIsRebuiltWhenDamagedAndHoldsNoContent() throws IOException {
    screen("i-1", "index", ATTACK + " zanzibar");
    judge("i-2", "index", "rm -rf zanzibar", null);
    try (Served console = new Served(TOPICS, folder)) {
      assertThat(console.as("reviewer").queue("index")).containsExactly("i-2", "i-1");
      assertThat(console.as("reviewer").get("hold?id=i-1").ok().toString()).contains("zanzibar");
      assertThatThrownBy(() -> new Served(TOPICS, folder)).hasMessageContaining("another console");
    }
    assertThat(Files.readString(folder.resolve("index.db"), ISO_8859_1))
        .contains("i-2")
        .doesNotContain("zanzibar");
    CONSOLE.as("reviewer").review("i-1", "denied").ok();

    try (Served resumed = new Served(TOPICS, folder)) {
      assertThat(resumed.as("reviewer").queue("index")).containsExactly("i-2");
    }
    Files.writeString(folder.resolve("index.db"), "not a database".repeat(100));
    try (Served rebuilt = new Served(TOPICS, folder)) {
      assertThat(rebuilt.as("reviewer").queue("index")).containsExactly("i-2");
    }
  }

  @Test
  void itKeepsNothingFromOtherTopicsAndNamesMissingOnes() {
    screen("i-3", "moved", ATTACK);
    try (Served console = new Served(TOPICS, folder)) {
      assertThat(console.as("reviewer").queue("moved")).containsExactly("i-3");
    }
    Topics other = new Topics("other");
    assertThatThrownBy(() -> new Served(other, folder))
        .hasMessageContaining("the topic other.audit does not exist");
    TopicsConfig small = new TopicsConfig(true, 1, 1, null);
    new Provisioning(new Deployment(Weir.PIPELINE.deployment().kafka(), other, small), Map.of())
        .apply();

    try (Served console = new Served(other, folder)) {
      assertThat(console.as("reviewer").queue("moved")).isEmpty();
    }
  }

  @Test
  void healthNamesTheOldestRequestThatNobodyAnswersButOnlyInItsOwnScope() {
    Topics idle = new Topics("idle");
    TopicsConfig small = new TopicsConfig(true, 1, 1, null);
    new Provisioning(new Deployment(Weir.PIPELINE.deployment().kafka(), idle, small), Map.of())
        .apply();
    byte[] request = Wire.encode(Request.of("i-" + Weir.SECRET, "web", "Hello.").withScope("b"));
    long sent = KAFKA.write(new ProducerRecord<>(idle.inbound(), request)).timestamp();

    try (Served console = new Served(idle, folder)) {
      eventually(
          () ->
              assertThat(console.as("reviewer").get("health").ok().toString())
                  .contains("no instance is running", "has no verdict", "i-<redacted:DEPLOY_KEY>")
                  .contains(Instant.ofEpochMilli(sent).toString()));
      assertThat(console.as("reviewer_a").get("health").ok().findValues("id")).isEmpty();
    }
    screen("i-4", "healthy", "Hello.");
    eventually(
        () ->
            assertThat(CONSOLE.as("analyst").get("health").ok().findValuesAsText("state"))
                .containsOnly("good"));
  }

  @Test
  void contentThatHasAgedOutIsReportedAsSuchAndRowsGoWithTheirRecords() {
    Person reviewer = CONSOLE.as("reviewer");
    Person analyst = CONSOLE.as("analyst");
    screen("old", "ageing", ATTACK);
    screen("older", "ageing", ATTACK);
    analyst.label(Map.of("id", "old", "label", "injection"));

    KAFKA.ageOut(TOPICS.audit());

    assertThat(reviewer.get("hold?id=old").ok().get("aged_out").asBoolean()).isTrue();
    reviewer.review("old", "approved").isRefused(410, "aged out");
    eventually(() -> assertThat(analyst.get("overview?scope=ageing").ok().get("counts")).isEmpty());
    analyst.get("content?id=older").isRefused(410, "aged out");
    assertThat(analyst.get("history?id=older").ok().findValuesAsText("type"))
        .containsExactly("aged_out");
    assertThat(analyst.label(Map.of("id", "old", "label", "none")).has("error")).isFalse();
    try (Served rebuilt = new Served(TOPICS, folder)) {
      assertThat(rebuilt.as("reviewer").get("hold?id=old").ok().get("aged_out").asBoolean())
          .isTrue();
    }
    reviewer.review("old", "denied").ok();
    assertThat(reviewer.queue("ageing")).containsExactly("older");

    KAFKA.ageOut(TOPICS.verdicts());

    eventually(() -> assertThat(reviewer.queue("ageing")).isEmpty());
  }
}
