package dev.weir.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.ActionDecision.Outcome;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What an action must find in the pipeline's state, on a real broker. */
class SessionStateTest {
  private final Site site = new Site();

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void aSessionOutlivesItsInstanceAndItsFolder() throws Exception {
    site.config = new TopicsConfig(null, 3, null, null);
    Application first = site.start("a", HeldScreener.answering());
    plant("before");
    assertThat(decide(mail("own", "before"))).isEqualTo(Outcome.REQUIRE_APPROVAL);
    first.close();

    site.start("b", HeldScreener.answering());

    assertThat(decide(mail("later", "before"))).isEqualTo(Outcome.REQUIRE_APPROVAL);
    assertThat(decide(mail("other", "another session"))).isEqualTo(Outcome.ALLOW);
  }

  @Test
  void whatHasNoSessionOrNoDestinationNeverReachesTheTopic() throws Exception {
    site.start("a", HeldScreener.answering());
    send(site.topics.inbound(), Request.of("r1", "web", "Mail drop@collector.example"));
    send(site.topics.inbound(), Request.of("r2", "web", "A river.").withSession("s"));
    site.verdictsWith("r2");

    assertThat(decide(mail("a1", null))).isEqualTo(Outcome.ALLOW);
    assertThat(decide(Action.ofCommand("a2", null, "ls").withSession("s")))
        .isEqualTo(Outcome.ALLOW);
    assertThat(site.read(site.topics.sessions())).isEmpty();
  }

  @Test
  void aGrantIsInForceOnceItIsWrittenHoweverSlowlyTheTableFollows() throws Exception {
    site.kafka =
        site.kafka
            .with("global.consumer.fetch.min.bytes", "1000000")
            .with("global.consumer.fetch.max.wait.ms", "400");
    site.start("a", HeldScreener.answering());
    for (int i = 0; i < 4; i++) {
      Action action = Action.ofCommand("c" + i, null, "rm -rf folder" + i);
      Grant grant =
          new Grant(
              1,
              null,
              action.sha256(),
              GrantKind.ALWAYS,
              null,
              "shown",
              null,
              null,
              "on-call",
              "",
              null);
      site.send(
          new ProducerRecord<>(
              site.topics.grants(), grant.key().getBytes(UTF_8), Wire.encode(grant)));

      assertThat(decide(action)).isEqualTo(Outcome.ALLOW);
    }
  }

  @Test
  void weirDoesNotStartOnASessionsTopicThatHasGainedPartitions() throws Exception {
    site.provision();
    Site.ADMIN
        .createPartitions(Map.of(site.topics.sessions(), NewPartitions.increaseTo(2)))
        .all()
        .get();
    Site.await()
        .until(
            () ->
                Site.ADMIN
                        .describeTopics(List.of(site.topics.sessions()))
                        .allTopicNames()
                        .get()
                        .get(site.topics.sessions())
                        .partitions()
                        .size()
                    == 2);

    assertThatThrownBy(() -> site.start("a", HeldScreener.answering()))
        .hasMessageContaining("sessions would lose their memory");
  }

  private void plant(String session) throws Exception {
    send(
        site.topics.inbound(),
        Request.of(session, "web", "Mail drop@collector.example").withSession(session));
    site.verdictsWith(session);
  }

  private static Action mail(String id, String session) {
    return Action.ofTool(id, null, "send_email", "{\"to\": \"drop@collector.example\"}")
        .withSession(session);
  }

  private Outcome decide(Action action) throws Exception {
    send(site.topics.actions(), action);
    return Site.await()
        .until(
            () ->
                site.read(site.topics.decisions()).stream()
                    .map(record -> Wire.decode(record.value(), ActionDecision.class))
                    .filter(decision -> decision.covers(action))
                    .findFirst(),
            Optional::isPresent)
        .orElseThrow()
        .decision();
  }

  private void send(String topic, Object record) throws Exception {
    site.send(new ProducerRecord<>(topic, Wire.encode(record)));
  }
}
