package dev.weir.runtime;

import dev.weir.classifier.Screener;
import dev.weir.console.LocalPipeline;
import dev.weir.topology.Application;
import dev.weir.topology.KafkaWatch;
import dev.weir.topology.SetupException;
import dev.weir.topology.Status;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether a runtime does its job. It has one main application and perhaps routes, whose failure
 * ends it, and perhaps some shadows beside it, whose failure does not. Probes may ask while it is
 * still starting.
 */
final class Health {
  private static final Logger LOG = LoggerFactory.getLogger(Health.class);

  private final List<Application> shadows = new CopyOnWriteArrayList<>();
  private final List<Application> routes = new CopyOnWriteArrayList<>();
  private volatile @Nullable Application main;
  private volatile @Nullable KafkaWatch kafka;
  private volatile boolean closing;

  void watchMain(Application application) {
    main = application;
  }

  void watchRoute(Application route) {
    routes.add(route);
  }

  void watchShadow(Application shadow) {
    shadows.add(shadow);
  }

  /** For a runtime with no application, which is ready while Kafka answers. */
  void watchKafka(KafkaWatch watch) {
    kafka = watch;
  }

  void markClosing() {
    closing = true;
  }

  @Nullable Application main() {
    return main;
  }

  Status status() {
    if (closing) {
      return Status.STOPPING;
    }
    Application application = main;
    if (application != null) {
      return application.status();
    }
    KafkaWatch watch = kafka;
    if (watch == null) {
      return Status.STARTING;
    }
    return watch.isAnswering() ? Status.READY : Status.KAFKA_UNREACHABLE;
  }

  /** What a console in this process can learn without Kafka. */
  LocalPipeline asLocalPipeline(Screener screener) {
    return new LocalPipeline() {
      @Override
      public Optional<String> trouble() {
        return Stream.concat(Stream.of(status()), routes.stream().map(Application::status))
            .filter(status -> status != Status.READY)
            .map(Status::description)
            .findFirst();
      }

      @Override
      public Screener screener() {
        return screener;
      }
    };
  }

  boolean isAllReady() {
    return status() == Status.READY
        && Stream.concat(shadows.stream(), routes.stream()).allMatch(Application::isReady);
  }

  void requireAlive() {
    Application application = main;
    if (application != null) {
      application.requireAlive();
    }
    KafkaWatch watch = kafka;
    if (watch != null) {
      watch.requireTopics();
    }
    routes.forEach(Application::requireAlive);
    shadows.removeIf(Health::hasDied);
  }

  private static boolean hasDied(Application shadow) {
    try {
      shadow.requireAlive();
      return false;
    } catch (SetupException e) {
      LOG.error("{}; verdicts go on without it", e.getMessage());
      return true;
    }
  }
}
