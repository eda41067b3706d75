package dev.weir.topology;

import dev.weir.engine.ActionJudge;
import dev.weir.engine.Engine;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.TopologyException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The authoritative application: requests to verdicts, and actions to decisions. */
public record Pipeline(Engine engine, ActionJudge judge, SecretMasker masker, Observer observer) {
  private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);

  /**
   * Creates or checks the topics, and starts.
   *
   * @param instanceId unique among the running instances, and the same after a restart; if absent,
   *     one is kept in the state folder
   * @throws SetupException if the cluster cannot be reached, or its topics will not do
   */
  public Application start(Deployment deployment, @Nullable String instanceId) {
    return start(deployment, instanceId, null, CompactionNudge.PERIOD);
  }

  /**
   * As {@link #start}, inside a program's application.
   *
   * @param host has the deployment's application id; absent to run alone
   */
  public Application startIn(
      @Nullable HostApplication host, Deployment deployment, @Nullable String instanceId) {
    return start(deployment, instanceId, host, CompactionNudge.PERIOD);
  }

  Application start(
      Deployment deployment,
      @Nullable String instanceId,
      @Nullable HostApplication host,
      Duration nudgeEvery) {
    Topics topics = deployment.topics();
    Backlog backlog = new Backlog();
    Changelog changelog =
        new ChangelogReader(deployment.kafka(), TopicPlan.changelogOf(deployment.applicationId()));
    TableProgress grants = TableProgress.of(deployment.kafka(), topics.grants());
    Topology topology = host == null ? new Topology() : host.topology();
    try {
      addTo(
          topology,
          topics,
          backlog,
          grants,
          changelog,
          InboundTopic.in(deployment.kafka(), topics.inbound()),
          nudgeEvery);
    } catch (TopologyException e) {
      throw SetupException.because("cannot add Weir to the topology", e);
    }
    Prepared prepared = prepare(deployment, instanceId);
    Application application =
        Application.start(prepared, topology, deployment.kafka(), backlog, grants, host);
    application
        .nudge()
        .start(deployment.kafka(), List.of(topics.grants(), topics.labels()), nudgeEvery);
    return application;
  }

  /** Three parts with only topics between them, so that no action queues behind a model call. */
  Topology addTo(
      Topology topology,
      Topics topics,
      Backlog backlog,
      TableProgress grantsProgress,
      Changelog changelog,
      InboundTopic inbound,
      Duration nudgeEvery) {
    Capacity capacity = Capacity.forSlots(engine.screening().screener().maxInFlight());
    GrantTable grants = new GrantTable(grantsProgress);
    DecisionWriter direct = new DecisionWriter("action", observer, backlog);
    DecisionWriter bySession = new DecisionWriter("session", observer, backlog);
    Work work = new ScreenWork(engine, masker, grants, inbound);
    return new Graph(topology)
        .from("inbound", topics.inbound())
        .through(
            "screen",
            new AsyncProcessor.Supplier(
                topics.inbound(),
                work,
                capacity,
                backlog,
                observer,
                changelog,
                nudgeEvery,
                new AdmissionLanes()))
        .to(ScreenWork.VERDICTS, topics.verdicts())
        .to(ScreenWork.AUDIT, topics.audit())
        .to(ScreenWork.SESSIONS, topics.sessions())
        .from("actions", topics.actions())
        .through("judge", () -> new ActionProcessor(judge, grants, masker, direct))
        .to(direct.decisions(), topics.decisions())
        .to(direct.audit(), topics.audit())
        .to(ActionProcessor.SESSIONS, topics.sessions())
        .from("sessions", topics.sessions())
        .through("remember", new SessionProcessor.Supplier(grants, bySession))
        .to(bySession.decisions(), topics.decisions())
        .to(bySession.audit(), topics.audit())
        .withTable("grants", topics.grants(), GrantTable.store(), grants)
        .build();
  }

  private static Prepared prepare(Deployment deployment, @Nullable String instanceId) {
    Topics topics = deployment.topics();
    String id = deployment.applicationId();
    List<String> sources = List.of(topics.inbound(), topics.actions(), topics.sessions());
    boolean mayChange = deployment.config().mayCreate();
    StatefulSource stateful =
        new StatefulSource(topics.inbound(), TopicPlan.changelogOf(id), mayChange);
    try (ClusterAdmin cluster = ClusterAdmin.connect(deployment.kafka())) {
      new OtherPipelines(cluster.admin(), deployment).requireNone();
      TopicPlan plan = new TopicPlan(deployment, cluster.brokers());
      List<PlannedTopic> planned = plan.allFor(cluster);
      TopicUpkeep upkeep = new TopicUpkeep(cluster.admin(), mayChange);
      cluster.provide(planned, upkeep);
      cluster.matchPartitions(stateful.changelog(), stateful.source(), upkeep);
      upkeep.changes().forEach(LOG::info);
      upkeep.requireRoomForLargeRecords(
          List.of(topics.audit(), topics.sessions(), stateful.changelog()));
      requireFixedSessions(cluster, deployment);
      TopicWatch watch =
          new TopicWatch(cluster.snapshot(planned), fixedTopics(deployment), stateful);
      Instance instance = Instance.claim(deployment.kafka(), cluster.id(), id, instanceId);
      new FormerMembers(cluster.admin(), id, instance)
          .removeIfOutdated(sources, watch.partitions());
      return new Prepared(
          id, instance, plan.replicas(), Set.copyOf(sources), stateful, watch, Map.of());
    }
  }

  /** The topics that must not gain partitions, and why. */
  private static Map<String, String> fixedTopics(Deployment deployment) {
    Topics topics = deployment.topics();
    return Map.of(
        topics.grants(),
        "a revocation could be missed; it must have only 1",
        topics.sessions(),
        "sessions would lose their memory; to start them afresh, delete it and "
            + TopicPlan.sessionsChangelogOf(deployment.applicationId()));
  }

  private static void requireFixedSessions(ClusterAdmin cluster, Deployment deployment) {
    String sessions = deployment.topics().sessions();
    String changelog = TopicPlan.sessionsChangelogOf(deployment.applicationId());
    if (!Objects.equals(cluster.partitionsOf(sessions), cluster.partitionsOf(changelog))) {
      throw new SetupException(
          sessions
              + " has other partitions than its store, so "
              + fixedTopics(deployment).get(sessions));
    }
  }
}
