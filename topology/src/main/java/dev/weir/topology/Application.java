package dev.weir.topology;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running pipeline, shadow or route. */
public final class Application implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Application.class);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(15);

  private final String id;
  private final Prepared prepared;
  private final KafkaStreams streams;
  private final StreamThreads threads;
  private final KafkaWatch kafka;
  private final Backlog backlog;
  private final TableProgress grants;
  private final ReadPositions positions = new ReadPositions();
  private final CompactionNudge nudge = new CompactionNudge();
  private final FaultPolicy faults = new FaultPolicy();
  private final AtomicLong threadDeaths = new AtomicLong();
  private volatile @Nullable SetupException failure;

  private Application(
      Prepared prepared,
      Topology topology,
      KafkaSettings settings,
      Backlog backlog,
      TableProgress grants,
      @Nullable HostApplication host) {
    Map<String, Object> forStreams =
        settings.forStreams(prepared.id(), prepared.instance(), prepared.replicas());
    if (host != null) {
      host.adjust(forStreams, settings);
    }
    StreamsConfig config = new StreamsConfig(forStreams);
    KafkaStreams created =
        new KafkaStreams(
            topology, config, new StreamsClients(prepared, backlog, positions, grants));
    this.id = prepared.id();
    this.prepared = prepared;
    this.backlog = backlog;
    this.grants = grants;
    this.streams = created;
    this.threads = new StreamThreads(created, config);
    // It stops at once, so that a grant that can no longer be revoked allows nothing more.
    this.kafka =
        KafkaWatch.start(
            settings,
            id,
            prepared.sources(),
            prepared.topics(),
            () -> leave(created, Duration.ZERO));
  }

  static Application start(
      Prepared prepared,
      Topology topology,
      KafkaSettings settings,
      Backlog backlog,
      TableProgress grants,
      @Nullable HostApplication host) {
    Application application = null;
    try {
      application = new Application(prepared, topology, settings, backlog, grants, host);
      application.streams.setUncaughtExceptionHandler(application::onFault);
      application.streams.start();
      return application;
    } catch (KafkaException | IllegalArgumentException e) {
      if (application != null) {
        application.kafka.close();
      }
      prepared.instance().close();
      throw SetupException.because("cannot start " + prepared.id(), e);
    }
  }

  /** Its Kafka Streams application id, which is also its consumer group. */
  public String id() {
    return id;
  }

  /** For queries and metrics. Close this application, not the result. */
  public KafkaStreams streams() {
    return streams;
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

  /** The offsets of one of its sources that this process found deleted before it had read them. */
  public long lost(String topic) {
    return positions.lost(topic);
  }

  /** How many of its stream threads have died. */
  public long threadDeaths() {
    return threadDeaths.get();
  }

  /** Whether a shadow has answered all that this process owns of what was audited at its start. */
  public boolean isCaughtUp() {
    // Asked twice, since a rebalance in between would leave no partitions to be behind on.
    return isReady() && backlog.isDoneWith(prepared.backlog()) && isReady();
  }

  /**
   * Returns if it is running, or may yet run.
   *
   * @throws SetupException if it has stopped for good
   */
  public void requireAlive() {
    kafka.requireTopics();
    SetupException cause = failure;
    if (cause != null) {
      throw cause;
    }
    if (streams.state() == KafkaStreams.State.ERROR) {
      throw new SetupException(id + " has stopped");
    }
  }

  /** Commits what is finished, and leaves the rest for whoever comes next. */
  @Override
  public void close() {
    backlog.shutDown();
    nudge.close();
    grants.close();
    kafka.close();
    try {
      leave(streams, CLOSE_TIMEOUT);
    } finally {
      prepared.instance().close();
    }
  }

  CompactionNudge nudge() {
    return nudge;
  }

  /** A static member would otherwise keep its partitions until its session timed out. */
  private static void leave(KafkaStreams streams, Duration patience) {
    streams.close(
        CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
            .withTimeout(patience));
  }

  private StreamThreadExceptionResponse onFault(Throwable fault) {
    threadDeaths.incrementAndGet();
    String cause = FaultText.of(fault);
    if (faults.isWorthAnotherThread(fault, System.nanoTime())) {
      LOG.warn("A stream thread of {} died, and a new one starts: {}", id, cause);
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
    // Streams does not name a topic that has gone.
    failure = new SetupException(id + " stopped: " + kafka.topicTrouble().orElse(cause), fault);
    return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
  }
}
