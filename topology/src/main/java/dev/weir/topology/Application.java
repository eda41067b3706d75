package dev.weir.topology;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyDescription;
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
  private final StreamThreads threads;
  private final KafkaWatch kafka;
  private final Instance instance;
  private final Backlog backlog;
  private final Map<TopicPartition, Backlog.Range> backlogAtStart;
  private final FaultPolicy faults = new FaultPolicy();
  private final AtomicLong threadDeaths = new AtomicLong();
  private volatile @Nullable SetupException failure;

  private Application(
      String id,
      KafkaStreams streams,
      StreamsConfig config,
      KafkaWatch kafka,
      Instance instance,
      Backlog backlog,
      Map<TopicPartition, Backlog.Range> backlogAtStart) {
    this.id = id;
    this.streams = streams;
    this.threads = new StreamThreads(streams, config);
    this.kafka = kafka;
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
    KafkaWatch kafka = null;
    try {
      StreamsConfig config =
          new StreamsConfig(
              deployment.kafka().forStreams(id, instance, deployment.config().replicas()));
      KafkaStreams streams =
          new KafkaStreams(topology, config, new GatedConsumer.Supplier(backlog));
      kafka = KafkaWatch.start(deployment.kafka(), id, sourcesOf(topology));
      Application application =
          new Application(id, streams, config, kafka, instance, backlog, backlogAtStart);
      streams.setUncaughtExceptionHandler(application::onFault);
      streams.start();
      return application;
    } catch (KafkaException | IllegalArgumentException e) {
      if (kafka != null) {
        kafka.close();
      }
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
    return status() == Status.READY;
  }

  /** Never waits for Kafka, so a probe may ask at any time. */
  public Status status() {
    KafkaStreams.State state = streams.state();
    if (failure != null || state.hasStartedOrFinishedShuttingDown()) {
      return Status.STOPPED;
    }
    return kafka.isAnswering() ? threads.status(kafka.answeringFor()) : Status.KAFKA_UNREACHABLE;
  }

  /** The cluster as this process sees it, and the lag of the application's whole group. */
  public KafkaWatch kafka() {
    return kafka;
  }

  /** The requests that this process has taken in and not yet answered. */
  public int pending() {
    return backlog.pending();
  }

  /** How long this process has held the oldest of them; zero if there are none. */
  public Duration longestWait() {
    return backlog.longestWait();
  }

  /** How many of its stream threads have died. */
  public long threadDeaths() {
    return threadDeaths.get();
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
    kafka.close();
    try {
      // A static member would otherwise keep its partitions until its session timed out.
      streams.close(
          CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
              .withTimeout(CLOSE_TIMEOUT));
    } finally {
      instance.close();
    }
  }

  private static Set<String> sourcesOf(Topology topology) {
    return topology.describe().subtopologies().stream()
        .flatMap(part -> part.nodes().stream())
        .filter(TopologyDescription.Source.class::isInstance)
        .flatMap(source -> ((TopologyDescription.Source) source).topicSet().stream())
        .collect(Collectors.toUnmodifiableSet());
  }

  private StreamThreadExceptionResponse onFault(Throwable fault) {
    threadDeaths.incrementAndGet();
    String cause = FaultText.of(fault);
    if (faults.isWorthAnotherThread(fault, System.nanoTime())) {
      LOG.warn("A stream thread of {} died, and a new one starts: {}", id, cause);
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
    failure = new SetupException(id + " stopped: " + cause, fault);
    return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
  }
}
