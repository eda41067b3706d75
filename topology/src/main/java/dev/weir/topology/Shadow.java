package dev.weir.topology;

import dev.weir.classifier.Screener;
import dev.weir.engine.Screening;
import dev.weir.engine.ShadowSelection;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.Topics;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.streams.Topology;
import org.jspecify.annotations.Nullable;

/**
 * An application that screens audited content with another screener and writes comparisons. It
 * shares only the audit topic with the pipeline, so it cannot delay, change or stop a verdict.
 */
public record Shadow(
    Screening screening, SecretMasker masker, ShadowSelection selection, Observer observer) {

  /**
   * Starts reading the audit topic.
   *
   * @param since rewinds to this time; without it a shadow resumes, and a new one starts at the end
   * @throws SetupException if the cluster cannot be reached, or its topics will not do
   */
  public Application start(Deployment deployment, @Nullable Instant since) {
    Prepared prepared = prepare(deployment, since);
    Backlog backlog = new Backlog();
    Changelog changelog = new ChangelogReader(deployment.kafka(), prepared.stateful().changelog());
    Topology topology = topology(deployment.topics(), backlog, changelog);
    return Application.start(
        prepared, topology, deployment.kafka(), backlog, TableProgress.none(), null);
  }

  private Prepared prepare(Deployment deployment, @Nullable Instant since) {
    String audit = deployment.topics().audit();
    Screener screener = screening.screener();
    // The version is in the id, so that a changed rubric starts afresh.
    String id =
        deployment.topics().shadowPrefix()
            + screener.name()
            + "-"
            + screener.version()
            + selection.idSuffix();
    // The changelog is the shadow's own, so it makes and changes that whatever topics.create says.
    StatefulSource stateful = new StatefulSource(audit, TopicPlan.changelogOf(id), true);
    try (ClusterAdmin cluster = ClusterAdmin.connect(deployment.kafka())) {
      TopicPlan plan = new TopicPlan(deployment, cluster.brokers());
      cluster.ensure(List.of(plan.audit(), plan.comparisons()), deployment.config().mayCreate());
      PlannedTopic changelog =
          plan.shadowChangelog(id, Objects.requireNonNullElse(cluster.partitionsOf(audit), 1));
      TopicUpkeep upkeep = new TopicUpkeep(cluster.admin(), true);
      cluster.provide(List.of(changelog), upkeep);
      cluster.matchPartitions(changelog.name(), audit, upkeep);
      TopicWatch watch =
          new TopicWatch(
              cluster.snapshot(List.of(plan.audit(), plan.comparisons(), changelog)),
              Map.of(),
              stateful);
      var backlog = new ShadowOffsets(cluster, id, audit).place(since);
      Instance instance = Instance.claim(deployment.kafka(), cluster.id(), id, null);
      new FormerMembers(cluster.admin(), id, instance)
          .removeIfOutdated(List.of(audit), watch.partitions());
      return new Prepared(id, instance, plan.replicas(), Set.of(audit), stateful, watch, backlog);
    }
  }

  Topology topology(Topics topics, Backlog backlog, Changelog changelog) {
    Capacity capacity = Capacity.forSlots(screening.screener().maxInFlight());
    Work work = new ShadowWork(screening, masker, selection);
    return new Graph()
        .from("audit", topics.audit())
        .through(
            "shadow",
            new AsyncProcessor.Supplier(
                topics.audit(),
                work,
                capacity,
                backlog,
                observer,
                changelog,
                CompactionNudge.PERIOD,
                new AdmissionLanes()))
        .to(ShadowWork.COMPARISONS, topics.comparisons())
        .build();
  }
}
