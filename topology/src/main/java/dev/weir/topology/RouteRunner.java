package dev.weir.topology;

import dev.weir.engine.Engine;
import dev.weir.engine.Screening;
import dev.weir.policy.SecretMasker;
import dev.weir.routes.Packer;
import dev.weir.routes.Route;
import dev.weir.routes.RouteConfig;
import dev.weir.verdicts.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.streams.Topology;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs routes, each as an application of its own. So a route has its own group, store and
 * transactions, and adding or removing one rebalances nothing else.
 */
public record RouteRunner(Engine engine, SecretMasker masker, Observer observer) {
  private static final Logger LOG = LoggerFactory.getLogger(RouteRunner.class);

  /**
   * Creates or checks the route's topics, and starts. The pipeline's own topics must exist.
   *
   * @param packer the route's; close it after the result
   * @param instanceId as for {@link Pipeline#start}
   * @throws SetupException if the cluster cannot be reached, or its topics will not do
   */
  public Application start(
      Deployment deployment, Route route, Packer packer, @Nullable String instanceId) {
    Topics topics = deployment.topics();
    String id = route.applicationId(topics);
    String from = route.config().from();
    boolean mayChange = deployment.config().mayCreate();
    StatefulSource stateful = new StatefulSource(from, TopicPlan.changelogOf(id), mayChange);
    Exits exits;
    Prepared prepared;
    try (ClusterAdmin cluster = ClusterAdmin.connect(deployment.kafka())) {
      TopicPlan plan = new TopicPlan(deployment, cluster.brokers());
      TopicUpkeep upkeep = new TopicUpkeep(cluster.admin(), mayChange);
      RouteTopics own = new RouteTopics(route, deployment, plan);
      List<PlannedTopic> planned = own.allFor(cluster, upkeep);
      cluster
          .provide(planned, upkeep)
          .forEach(topic -> LOG.info("Created {} for the route {}", topic.name(), route.name()));
      cluster.matchPartitions(stateful.changelog(), from, upkeep);
      upkeep.changes().forEach(LOG::info);
      TopicWatch watch = new TopicWatch(cluster.snapshot(planned), Map.of(), stateful);
      upkeep.requireRoomForLargeRecords(List.of(stateful.changelog()));
      exits = own.exits(upkeep);
      Instance instance = Instance.claim(deployment.kafka(), cluster.id(), id, instanceId);
      new FormerMembers(cluster.admin(), id, instance)
          .removeIfOutdated(List.of(from), watch.partitions());
      prepared =
          new Prepared(id, instance, plan.replicas(), Set.of(from), stateful, watch, Map.of());
    }
    Backlog backlog = new Backlog();
    TableProgress grants = TableProgress.of(deployment.kafka(), deployment.topics().grants());
    Topology topology =
        topology(
            deployment,
            packer,
            exits,
            backlog,
            new GrantTable(grants),
            new ChangelogReader(deployment.kafka(), stateful.changelog()),
            InboundTopic.in(deployment.kafka(), from));
    return Application.start(prepared, topology, deployment.kafka(), backlog, grants, null);
  }

  private Topology topology(
      Deployment deployment,
      Packer packer,
      Exits exits,
      Backlog backlog,
      GrantTable grants,
      Changelog changelog,
      InboundTopic source) {
    Topics topics = deployment.topics();
    RouteConfig config = exits.route().config();
    Duration kept = RouteTopics.releasableFor(deployment.config());
    var tables = new RouteWork.Tables(grants, new Approvals(exits.route(), kept), source, kept);
    Screening screening = engine.screening();
    return new Graph()
        .fromKeepingTimes("from", config.from())
        .through(
            "screen",
            new AsyncProcessor.Supplier(
                config.from(),
                new RouteWork(packer, screening, masker, exits, tables),
                Capacity.forRoute(screening.screener().maxInFlight(), deployment.routes().size()),
                backlog,
                observer,
                changelog,
                CompactionNudge.PERIOD,
                new AdmissionLanes()))
        .to(Exits.PASSED, config.passed())
        .to(Exits.HELD, config.held())
        .to(ScreenWork.VERDICTS, topics.verdicts())
        .to(ScreenWork.AUDIT, topics.audit())
        .withTable("grants", topics.grants(), GrantTable.store(), tables.grants())
        .withTable("reviews", topics.reviews(), Approvals.store(), tables.approvals())
        .build();
  }
}
