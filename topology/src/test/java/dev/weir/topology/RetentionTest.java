package dev.weir.topology;

import static dev.weir.topology.Site.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What Kafka keeps, and what it must not, on a real broker. */
class RetentionTest {
  private static final String STAMP = "message.timestamp.type";

  private final Site site = new Site();

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void aRequestStampedLongAgoAndItsAnswersAreKeptFromTheirArrival() throws Exception {
    site.provision();
    // As release 0.1.0 made it.
    Site.set(site.topics.inbound(), STAMP, null);
    site.start("a", HeldScreener.answering());
    Site.awaitSetting(site.topics.inbound(), STAMP, "LogAppendTime");
    Site.awaitSetting(site.topics.actions(), STAMP, "LogAppendTime");

    Instant sent = Instant.now();
    long longAgo = sent.minus(Duration.ofDays(40)).toEpochMilli();
    site.send(new ProducerRecord<>(site.topics.inbound(), 0, longAgo, null, Driver.request("old")));
    site.verdictsWith("old");

    for (String topic :
        List.of(site.topics.inbound(), site.topics.verdicts(), site.topics.audit())) {
      assertThat(await().until(() -> site.read(topic), records -> !records.isEmpty()))
          .allMatch(record -> record.timestamp() >= sent.toEpochMilli());
    }
  }

  @Test
  void aChangedRetentionIsAppliedOrRefusedAndAnOperatorsOwnIsLeft() throws Exception {
    site.provision();
    Site.set(site.topics.verdicts(), "retention.ms", "123456789");
    var shorter =
        new TopicsConfig.Retention(null, null, Duration.ofHours(8), null, null, null, null);

    site.config = new TopicsConfig(false, 1, null, shorter);
    assertThatThrownBy(() -> site.start("a", new HeldScreener()))
        .hasMessageContainingAll(".audit needs retention.ms=28800000", "weir provision --apply");

    assertThat(site.provision().corrections())
        .containsExactly(
            site.topics.audit() + " now has retention.ms=28800000",
            site.topics.audit() + " now has segment.ms=3600000",
            site.topics.sessions() + " now has retention.ms=28800000",
            site.topics.sessions() + " now has segment.ms=3600000");
    Site.awaitSetting(site.topics.audit(), "retention.ms", "28800000");
    Site.awaitSetting(site.topics.verdicts(), "retention.ms", "123456789");
  }

  @Test
  void withNoAdminRightsItRunsOnTopicsThatKeepTheSendersTime() throws Exception {
    site.provision();
    Site.set(site.topics.inbound(), STAMP, null);
    site.config = new TopicsConfig(false, 1, null, null);

    site.start("a", HeldScreener.answering());
    site.request("r1");

    assertThat(site.verdictsWith("r1")).containsExactly("r1");
    Site.awaitSetting(site.topics.inbound(), STAMP, null);
  }

  @Test
  void aCleanupPolicyThatWouldLoseRequestsIsRefusedOrCorrected() throws Exception {
    site.provision();
    Site.set(site.topics.inbound(), "cleanup.policy", "compact");
    Site.set(site.changelog, "cleanup.policy", "delete");
    site.config = new TopicsConfig(false, 1, null, null);
    assertThatThrownBy(() -> site.start("a", new HeldScreener()))
        .hasMessageContaining(".inbound needs cleanup.policy=delete");

    site.provision();

    Site.awaitSetting(site.topics.inbound(), "cleanup.policy", "delete");
    Site.awaitSetting(site.changelog, "cleanup.policy", "compact");
  }

  @Test
  void recordsDeletedUnreadAreCountedOnceWhetherOrNotWeirHadReadThere() throws Exception {
    site.provision();
    site.request("lost1", "lost2");
    deleteInboundBefore(2);
    Application first = site.start("a", HeldScreener.answering());
    site.request("r1");
    site.verdictsWith("r1");
    assertThat(first.lost(site.topics.inbound())).isEqualTo(2);
    assertThat(first.lost(site.topics.actions())).isZero();
    first.close();

    site.request("lost3", "r2");
    deleteInboundBefore(4);
    Application second = site.start("a", HeldScreener.answering());

    assertThat(site.verdictsWith("r2")).containsExactly("r1", "r2");
    assertThat(second.lost(site.topics.inbound())).isOne();
  }

  @Test
  void quietCompactedTopicsLoseWhatWasDeletedFromThem() throws Exception {
    site.provision();
    List<String> compacted = List.of(site.changelog, site.topics.grants(), site.topics.labels());
    for (String topic : compacted) {
      Site.awaitSetting(topic, "max.compaction.lag.ms", "3600000");
      Site.set(topic, "max.compaction.lag.ms", "200");
    }
    Pipeline pipeline = HeldScreener.answering().pipeline(Observer.NONE);
    site.ready(pipeline.start(site.deployment(), "a", null, Duration.ofMillis(500)));
    site.request("r1");
    site.verdictsWith("r1");
    for (String table : compacted.subList(1, 3)) {
      site.send(new ProducerRecord<>(table, "key".getBytes(UTF_8), "content".getBytes(UTF_8)));
      site.send(new ProducerRecord<>(table, "key".getBytes(UTF_8), null));
    }

    for (String topic : compacted) {
      await().until(() -> site.read(topic).stream().allMatch(record -> record.value() == null));
    }
  }

  @Test
  void theChangelogOfAShadowExpiresThoughTheShadowNeverRunsAgain() throws Exception {
    site.provision();
    Application shadow = site.ready(new HeldScreener().shadow().start(site.deployment(), null));

    String changelog = TopicPlan.changelogOf(shadow.id());
    Site.awaitSetting(changelog, "cleanup.policy", "compact,delete");
    Site.awaitSetting(changelog, "retention.ms", String.valueOf(Duration.ofDays(7).toMillis()));
  }

  @Test
  void newTopicsHaveUpToThreeReplicasWithTwoInSync() {
    assertThat(site.provision().topics()).allMatch(topic -> topic.replicationFactor() == 1);
    assertThat(new TopicPlan(site.deployment(), 5).all(null, null))
        .extracting(PlannedTopic::topic)
        .allMatch(topic -> topic.replicationFactor() == 3)
        .extracting(NewTopic::configs)
        .allMatch(settings -> "2".equals(settings.get("min.insync.replicas")));
  }

  private void deleteInboundBefore(long offset) throws Exception {
    TopicPartition partition = new TopicPartition(site.topics.inbound(), 0);
    Site.ADMIN.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(offset))).all().get();
  }
}
