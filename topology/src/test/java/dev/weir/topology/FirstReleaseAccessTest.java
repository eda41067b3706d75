package dev.weir.topology;

import static dev.weir.topology.Site.await;
import static org.apache.kafka.common.acl.AclOperation.ALTER;
import static org.apache.kafka.common.acl.AclOperation.ALTER_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.broker.EmbeddedKafka;
import dev.weir.verdicts.Topics;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The topics and ACLs that release 0.1.0 provisioned, on a broker that enforces them. */
class FirstReleaseAccessTest {
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required"
          + " username=\"%s\" password=\"test\"%s;";
  private static final String USERS =
      " user_admin=\"test\" user_weir=\"test\" user_analyst=\"test\"";
  private static final Map<String, String> SECURED =
      Map.of(
          "listener.security.protocol.map", "CLIENT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
          "sasl.enabled.mechanisms", "PLAIN",
          "sasl.mechanism.inter.broker.protocol", "PLAIN",
          "listener.name.client.plain.sasl.jaas.config", LOGIN.formatted("admin", USERS),
          "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
          "super.users", "User:admin;User:ANONYMOUS");

  private static final Topics TOPICS = new Topics("weir");
  private static final String CHANGELOG = TopicPlan.changelogOf(TOPICS.pipelineApplication());

  @TempDir Path folder;

  @Test
  void thePipelineAsksToBeProvisionedAgainAndThenAnswersWhatWaited() throws Exception {
    try (EmbeddedKafka broker = EmbeddedKafka.start(folder.resolve("kafka"), 0, SECURED)) {
      Deployment admin = as("admin", broker);
      provisionAsFirstRelease(admin);
      try (var producer =
          new KafkaProducer<>(
              admin.kafka().forClients(), new ByteArraySerializer(), new ByteArraySerializer())) {
        producer.send(new ProducerRecord<>(TOPICS.inbound(), Driver.request("r1"))).get();
      }

      HeldScreener shadowed = HeldScreener.answering();
      Pipeline pipeline = HeldScreener.answering().pipeline(Observer.NONE);
      assertThatThrownBy(() -> pipeline.start(as("weir", broker), "a"))
          .hasMessageContaining("weir provision --apply");

      new Provisioning(admin, Map.of(Role.WEIR, "User:weir", Role.ANALYST, "User:analyst")).apply();

      try (Application weir = pipeline.start(as("weir", broker), "a");
          Application shadow = shadowed.shadow().start(as("analyst", broker), Instant.EPOCH)) {
        // The shadow is called only for a verdict that the pipeline has committed.
        await()
            .failFast(() -> List.of(weir, shadow).forEach(Application::requireAlive))
            .until(() -> shadowed.calls() > 0);
        assertThat(weir.threadDeaths()).isZero();
      }
    }
  }

  private Deployment as(String user, EmbeddedKafka broker) {
    Map<String, String> kafka =
        Map.of(
            "bootstrap.servers", broker.bootstrapServers(),
            "security.protocol", "SASL_PLAINTEXT",
            "sasl.mechanism", "PLAIN",
            "sasl.jaas.config", LOGIN.formatted(user, ""),
            "state.dir", folder.resolve(user).toString());
    return new Deployment(new KafkaSettings(kafka), TOPICS, new TopicsConfig(false, 1, 1, null));
  }

  private static void provisionAsFirstRelease(Deployment deployment) throws Exception {
    List<NewTopic> topics = new ArrayList<>();
    for (NewTopic topic : new Provisioning(deployment, Map.of()).topics()) {
      Map<String, String> settings = new TreeMap<>(topic.configs());
      settings.keySet().removeAll(Set.of("message.timestamp.type", "max.compaction.lag.ms"));
      topics.add(topic.configs(settings));
    }
    topics.removeIf(topic -> topic.name().contains("sessions"));
    String shadowChangelog = TopicPlan.changelogOf(TOPICS.shadowPrefix() + "held-00000000");
    topics.add(
        new NewTopic(shadowChangelog, 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));

    List<AclBinding> acls = new ArrayList<>(Role.WEIR.acls(deployment, "User:weir"));
    acls.removeIf(
        acl -> {
          String name = acl.pattern().name();
          return name.equals(TOPICS.shadowPrefix())
              || name.contains("sessions")
              || (is(acl, DESCRIBE_CONFIGS) && !Set.of(TOPICS.audit(), CHANGELOG).contains(name));
        });
    acls.addAll(Role.ANALYST.acls(deployment, "User:analyst"));
    acls.removeIf(acl -> is(acl, ALTER) || is(acl, ALTER_CONFIGS));

    try (Admin admin = Admin.create(deployment.kafka().forClients())) {
      admin.createTopics(topics).all().get();
      admin.createAcls(acls).all().get();
      await()
          .until(() -> admin.describeAcls(AclBindingFilter.ANY).values().get().containsAll(acls));
    }
  }

  private static boolean is(AclBinding acl, AclOperation operation) {
    return acl.entry().operation() == operation;
  }
}
