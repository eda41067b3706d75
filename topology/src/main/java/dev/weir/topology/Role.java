package dev.weir.topology;

import static org.apache.kafka.common.acl.AclOperation.ALTER;
import static org.apache.kafka.common.acl.AclOperation.ALTER_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;

import dev.weir.routes.Route;
import dev.weir.routes.RouteConfig;
import dev.weir.verdicts.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** Who may do what in Kafka. Only {@link #WEIR} can write an answer. */
public enum Role {
  /** Publishes, and nothing else. */
  AGENT,
  /** Publishes, and reads the answers. */
  HARNESS,
  /** Reads content and answers, and runs shadows. */
  ANALYST,
  /** Runs the pipeline, the gateway, the console and the shadows beside them. */
  WEIR;

  public String wireName() {
    return name().toLowerCase(Locale.ROOT);
  }

  List<AclBinding> acls(Deployment deployment, String principal) {
    Topics topics = deployment.topics();
    Grants grants = new Grants(principal, new ArrayList<>());
    switch (this) {
      case AGENT -> grants.onTopics(WRITE, topics.inbound(), topics.actions());
      case HARNESS -> {
        grants.onTopics(WRITE, topics.inbound(), topics.actions());
        grants.onTopics(READ, topics.verdicts(), topics.decisions(), topics.reviews());
        grants.onPrefix(GROUP, topics.prefix() + "-harness", READ);
      }
      case ANALYST -> {
        grants.onTopics(
            READ, topics.audit(), topics.comparisons(), topics.verdicts(), topics.decisions());
        grants.onTopics(READ, topics.reviews(), topics.labels());
        grants.forShadows(topics);
        grants.onPrefix(GROUP, topics.prefix() + "-analyst", READ);
      }
      case WEIR -> {
        String application = deployment.applicationId();
        String changelog = TopicPlan.changelogOf(application);
        grants.onTopics(READ, topics.inbound(), topics.actions(), changelog);
        grants.onTopics(WRITE, topics.verdicts(), topics.decisions(), topics.audit(), changelog);
        // The gateway publishes and awaits; the console reads all, and alone writes what people
        // say.
        grants.onTopics(WRITE, topics.inbound(), topics.actions());
        grants.onTopics(
            READ, topics.verdicts(), topics.decisions(), topics.audit(), topics.comparisons());
        grants.onTopics(READ, topics.reviews(), topics.grants(), topics.labels());
        grants.onTopics(WRITE, topics.reviews(), topics.grants(), topics.labels());
        grants.onTopics(DESCRIBE_CONFIGS, topics.inbound(), topics.verdicts(), topics.audit());
        grants.onTopics(DESCRIBE_CONFIGS, topics.actions(), topics.decisions(), topics.reviews());
        grants.onTopics(DESCRIBE_CONFIGS, topics.comparisons(), topics.grants(), topics.labels());
        grants.onTopics(DESCRIBE_CONFIGS, changelog);
        for (AclOperation operation : List.of(READ, WRITE, DESCRIBE_CONFIGS)) {
          grants.onTopics(operation, topics.sessions(), TopicPlan.sessionsChangelogOf(application));
        }
        grants.on(new ResourcePattern(GROUP, application, PatternType.LITERAL), READ);
        grants.onPrefix(TRANSACTIONAL_ID, application + "-", WRITE);
        grants.forShadows(topics);
        deployment.routes().forEach(route -> grants.forRoute(route, topics));
      }
    }
    return grants.all().stream().distinct().toList();
  }

  private record Grants(String principal, List<AclBinding> all) {
    void forShadows(Topics topics) {
      String prefix = topics.shadowPrefix();
      onTopics(WRITE, topics.comparisons());
      onPrefix(TOPIC, prefix, CREATE, READ, WRITE, DESCRIBE_CONFIGS, ALTER_CONFIGS, ALTER);
      onPrefix(GROUP, prefix, READ);
      onPrefix(TRANSACTIONAL_ID, prefix, WRITE);
    }

    void forRoute(Route route, Topics topics) {
      RouteConfig config = route.config();
      String application = route.applicationId(topics);
      String changelog = TopicPlan.changelogOf(application);
      onTopics(READ, config.from(), changelog);
      onTopics(WRITE, config.passed(), config.held(), changelog);
      onTopics(DESCRIBE_CONFIGS, config.from(), config.passed(), config.held(), changelog);
      on(new ResourcePattern(GROUP, application, PatternType.LITERAL), READ);
      onPrefix(TRANSACTIONAL_ID, application + "-", WRITE);
    }

    void onTopics(AclOperation operation, String... topics) {
      for (String topic : topics) {
        on(new ResourcePattern(TOPIC, topic, PatternType.LITERAL), operation);
      }
    }

    void onPrefix(ResourceType type, String prefix, AclOperation... operations) {
      for (AclOperation operation : operations) {
        on(new ResourcePattern(type, prefix, PatternType.PREFIXED), operation);
      }
    }

    void on(ResourcePattern resource, AclOperation operation) {
      all.add(
          new AclBinding(
              resource,
              new AccessControlEntry(principal, "*", operation, AclPermissionType.ALLOW)));
    }
  }
}
