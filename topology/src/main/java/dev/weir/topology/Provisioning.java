package dev.weir.topology;

import dev.weir.routes.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * All that an administrator sets up, so that Weir can run with no admin rights.
 *
 * @param principals by role; one that is left out is {@code User:<prefix>-<role>}
 */
public record Provisioning(Deployment deployment, Map<Role, String> principals) {

  /**
   * What {@link #apply} did.
   *
   * @param topics those that it created
   * @param corrections one line for each change to a topic that existed
   * @param enforced false if the cluster has no authorizer, so that no ACL could be made
   */
  public record Changes(
      List<NewTopic> topics, List<String> corrections, List<AclBinding> acls, boolean enforced) {}

  /** The topics for a cluster with enough brokers. This does not contact Kafka. */
  public List<NewTopic> topics() {
    TopicPlan plan = new TopicPlan(deployment, TopicsConfig.DEFAULT_REPLICAS);
    Map<String, NewTopic> topics = new LinkedHashMap<>();
    Stream.concat(
            plan.all(null, null).stream(),
            deployment.routes().stream()
                .flatMap(route -> new RouteTopics(route, deployment, plan).all().stream()))
        .forEach(planned -> topics.putIfAbsent(planned.name(), planned.topic()));
    return List.copyOf(topics.values());
  }

  public String principal(Role role) {
    return principals.getOrDefault(
        role, "User:" + deployment.topics().prefix() + "-" + role.wireName());
  }

  public List<AclBinding> acls(Role role) {
    return role.acls(deployment, principal(role));
  }

  /** Adds what is missing, corrects the topic settings that Weir relies on, and removes nothing. */
  public Changes apply() {
    try (ClusterAdmin cluster = ClusterAdmin.connect(deployment.kafka())) {
      String inbound = deployment.topics().inbound();
      TopicPlan plan = new TopicPlan(deployment, cluster.brokers());
      TopicUpkeep upkeep = new TopicUpkeep(cluster.admin(), true);
      List<NewTopic> topics = new ArrayList<>(cluster.provide(plan.allFor(cluster), upkeep));
      cluster.matchPartitions(TopicPlan.changelogOf(deployment.applicationId()), inbound, upkeep);
      for (Route route : deployment.routes()) {
        topics.addAll(
            cluster.provide(
                new RouteTopics(route, deployment, plan).allFor(cluster, upkeep), upkeep));
        String changelog = TopicPlan.changelogOf(route.applicationId(deployment.topics()));
        cluster.matchPartitions(changelog, route.config().from(), upkeep);
      }
      List<AclBinding> acls = missingAcls(cluster);
      if (acls == null) {
        return new Changes(topics, upkeep.changes(), List.of(), false);
      }
      if (!acls.isEmpty()) {
        ClusterAdmin.await(cluster.admin().createAcls(acls).all(), "cannot create the ACLs");
        awaitVisible(cluster);
      }
      return new Changes(topics, upkeep.changes(), acls, true);
    }
  }

  /** Null if the cluster has no authorizer, or no ACLs at all, as MSK Serverless has none. */
  private @Nullable List<AclBinding> missingAcls(ClusterAdmin cluster) {
    Collection<AclBinding> present;
    try {
      present =
          ClusterAdmin.await(
              cluster.admin().describeAcls(AclBindingFilter.ANY).values(), "cannot read the ACLs");
    } catch (SetupException e) {
      if (e.getCause() instanceof SecurityDisabledException
          || e.getCause() instanceof UnsupportedVersionException) {
        return null;
      }
      throw e;
    }
    Set<AclBinding> known = new HashSet<>(present);
    List<AclBinding> missing = new ArrayList<>();
    for (Role role : Role.values()) {
      acls(role).stream().filter(known::add).forEach(missing::add);
    }
    return missing;
  }

  /** The controller answers before the brokers enforce a new ACL. */
  private void awaitVisible(ClusterAdmin cluster) {
    for (int tries = 0; tries < 100 && !List.of().equals(missingAcls(cluster)); tries++) {
      ClusterAdmin.pause(Duration.ofMillis(100));
    }
  }
}
