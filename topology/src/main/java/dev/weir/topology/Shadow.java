package dev.weir.topology;

import dev.weir.classifier.Screener;
import dev.weir.engine.Screening;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.Topics;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.Topology;
import org.jspecify.annotations.Nullable;

/**
 * An application that screens audited content with another screener and writes comparisons. It
 * shares only the audit topic with the pipeline, so it cannot delay, change or stop a verdict.
 *
 * @param sample the share of requests to compare, chosen by a hash of the id
 */
public record Shadow(Screening screening, SecretMasker masker, double sample, Observer observer) {
  public Shadow {
    if (!(sample >= 0 && sample <= 1)) {
      throw new IllegalArgumentException("sample must be 0 to 1, but is " + sample);
    }
  }

  /**
   * Starts reading the audit topic.
   *
   * @param since rewinds to this time; without it a shadow resumes, and a new one starts at the end
   * @throws SetupException if the cluster cannot be reached, or its topics will not do
   */
  public Application start(Deployment deployment, @Nullable Instant since) {
    Topics topics = deployment.topics();
    Screener screener = screening.screener();
    // The version is in the id, so that a changed rubric starts afresh.
    String applicationId = topics.shadowPrefix() + screener.name() + "-" + screener.version();
    Map<TopicPartition, Backlog.Range> ranges;
    Instance instance;
    try (Cluster cluster = Cluster.connect(deployment.kafka())) {
      TopicPlan plan = new TopicPlan(deployment);
      cluster.ensure(List.of(plan.audit(), plan.comparisons()), deployment.config().mayCreate());
      ranges = new ShadowOffsets(cluster, applicationId, topics.audit()).place(since);
      instance = Instance.claim(deployment.kafka(), cluster.id(), applicationId, null);
    }
    Backlog backlog = new Backlog();
    return Application.start(
        applicationId, topology(topics, backlog), deployment, instance, backlog, ranges);
  }

  Topology topology(Topics topics, Backlog backlog) {
    Capacity capacity = Capacity.forSlots(screening.screener().maxInFlight());
    Work work = new ShadowWork(screening, masker, sample);
    return new Graph()
        .from("audit", topics.audit())
        .through(
            "shadow",
            new AsyncProcessor.Supplier(topics.audit(), work, capacity, backlog, observer))
        .to(ShadowWork.COMPARISONS, topics.comparisons())
        .build();
  }
}
