package dev.weir.topology;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running pipeline or shadow. */
public final class Application implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Application.class);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(15);

  private final String id;
  private final KafkaStreams streams;
  private final Instance instance;
  private final Backlog backlog;
  private final Map<TopicPartition, Backlog.Range> backlogAtStart;
  private final FaultPolicy faults = new FaultPolicy();
  private volatile @Nullable SetupException failure;

  private Application(
      String id,
      KafkaStreams streams,
      Instance instance,
      Backlog backlog,
      Map<TopicPartition, Backlog.Range> backlogAtStart) {
    this.id = id;
    this.streams = streams;
    this.instance = instance;
    this.backlog = backlog;
    this.backlogAtStart = backlogAtStart;
  }

  static Application start(
      String id,
      Topology topology,
      Deployment deployment,
      Instance instance,
      Backlog backlog,
      Map<TopicPartition, Backlog.Range> backlogAtStart) {
    try {
      StreamsConfig config =
          new StreamsConfig(
              deployment.kafka().forStreams(id, instance, deployment.config().replicas()));
      KafkaStreams streams =
          new KafkaStreams(topology, config, new GatedConsumer.Supplier(backlog));
      Application application = new Application(id, streams, instance, backlog, backlogAtStart);
      streams.setUncaughtExceptionHandler(application::onFault);
      streams.start();
      return application;
    } catch (KafkaException | IllegalArgumentException e) {
      instance.close();
      throw SetupException.because("cannot start " + id, e);
    }
  }

  /** Its Kafka Streams application id, which is also its consumer group. */
  public String id() {
    return id;
  }

  /** Whether it has its partitions, has restored their stores, and is processing. */
  public boolean isReady() {
    return failure == null && streams.state() == KafkaStreams.State.RUNNING;
  }

  /** Whether a shadow has answered all that this process owns of what was audited at its start. */
  public boolean isCaughtUp() {
    // Asked twice, since a rebalance in between would leave no partitions to be behind on.
    return isReady() && backlog.isDoneWith(backlogAtStart) && isReady();
  }

  /**
   * Returns if it is running, or may yet run.
   *
   * @throws SetupException if it has stopped for good
   */
  public void requireAlive() {
    SetupException cause = failure;
    if (cause != null) {
      throw cause;
    }
    if (streams.state() == KafkaStreams.State.ERROR) {
      throw new SetupException(id + " has stopped");
    }
  }

  /** Commits what is finished, and leaves the rest in the store for whoever comes next. */
  @Override
  public void close() {
    try {
      // A static member would otherwise keep its partitions until its session timed out.
      streams.close(
          CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
              .withTimeout(CLOSE_TIMEOUT));
    } finally {
      instance.close();
    }
  }

  private StreamThreadExceptionResponse onFault(Throwable fault) {
    SetupException described = SetupException.because(id + " stopped", fault);
    if (faults.isWorthAnotherThread(fault, System.nanoTime())) {
      LOG.warn("{}; starting a new stream thread", described.getMessage());
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
    failure = described;
    return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
  }
}
