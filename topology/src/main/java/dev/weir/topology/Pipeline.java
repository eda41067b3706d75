package dev.weir.topology;

import dev.weir.engine.ActionJudge;
import dev.weir.engine.Engine;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.Topics;
import java.util.List;
import java.util.Map;
import org.apache.kafka.streams.Topology;
import org.jspecify.annotations.Nullable;

/** The authoritative application: requests to verdicts, and actions to decisions. */
public record Pipeline(Engine engine, ActionJudge judge, SecretMasker masker, Observer observer) {

  /**
   * Creates or checks the topics, and starts.
   *
   * @param instanceId unique among the running instances, and the same after a restart; if absent,
   *     one is kept in the state folder
   * @throws SetupException if the cluster cannot be reached, or its topics will not do
   */
  public Application start(Deployment deployment, @Nullable String instanceId) {
    String applicationId = deployment.topics().pipelineApplication();
    Instance instance;
    try (Cluster cluster = Cluster.connect(deployment.kafka())) {
      prepareTopics(cluster, deployment);
      instance = Instance.claim(deployment.kafka(), cluster.id(), applicationId, instanceId);
    }
    Backlog backlog = new Backlog();
    Topology topology = topology(deployment.topics(), backlog);
    return Application.start(applicationId, topology, deployment, instance, backlog, Map.of());
  }

  /** Two parts with nothing between them, so that an action never queues behind a model call. */
  Topology topology(Topics topics, Backlog backlog) {
    Capacity capacity = Capacity.forSlots(engine.screening().screener().maxInFlight());
    Work work = new ScreenWork(engine, masker);
    return new Graph()
        .from("inbound", topics.inbound())
        .through(
            "screen",
            new AsyncProcessor.Supplier(topics.inbound(), work, capacity, backlog, observer))
        .to(ScreenWork.VERDICTS, topics.verdicts())
        .to(ScreenWork.AUDIT, topics.audit())
        .from("actions", topics.actions())
        .through("judge", () -> new ActionProcessor(judge, masker, observer))
        .to(ActionProcessor.DECISIONS, topics.decisions())
        .to(ActionProcessor.AUDIT, topics.audit())
        .withTable("grants", topics.grants(), GrantTable.store(), GrantTable::new)
        .build();
  }

  private static void prepareTopics(Cluster cluster, Deployment deployment) {
    Topics topics = deployment.topics();
    String changelog = TopicPlan.changelogOf(topics.pipelineApplication());
    Map<String, Integer> partitions = cluster.partitionsOf(List.of(topics.inbound(), changelog));
    Integer inbound = partitions.get(topics.inbound());
    if (inbound != null && !inbound.equals(partitions.getOrDefault(changelog, inbound))) {
      throw new SetupException(
          changelog + " must have as many partitions as " + topics.inbound() + ": " + inbound);
    }
    cluster.ensure(new TopicPlan(deployment).all(inbound), deployment.config().mayCreate());
    cluster.requireRoomForLargeRecords(List.of(topics.audit(), changelog));
  }
}
