package dev.weir.app.serve;

import dev.weir.app.cli.Terminal;
import dev.weir.app.config.Setup;
import dev.weir.broker.EmbeddedKafka;
import dev.weir.classifier.Screener;
import dev.weir.engine.Screening;
import dev.weir.topology.Application;
import dev.weir.topology.Deployment;
import dev.weir.topology.Observer;
import dev.weir.topology.Pipeline;
import dev.weir.topology.SetupException;
import dev.weir.topology.Shadow;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The parts of one serving process, from their start to their orderly end. It has one main
 * application, whose failure ends it, and perhaps some shadows beside it, whose failure does not.
 */
public final class Service implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Service.class);

  private final Setup setup;
  private final StopSignal stop = StopSignal.install();
  private final Resources resources = new Resources();
  private final List<Application> beside = new ArrayList<>();
  private volatile @Nullable Application main;
  private volatile boolean closing;

  public Service(Setup setup) {
    this.setup = setup;
  }

  public Resources resources() {
    return resources;
  }

  /** Adds health and metrics, starts the server, and returns where it is. */
  public String startHttp(Site site) {
    site.addOpen(new HealthRoutes(this::isReady));
    return site.start(resources);
  }

  /**
   * Starts an embedded Kafka, and returns the configured deployment moved onto it.
   *
   * @param data absent for a temporary folder
   */
  public Deployment startBroker(@Nullable Path data, int port) {
    Path folder = data != null ? data : resources.temporaryFolder();
    EmbeddedKafka broker =
        resources.add(EmbeddedKafka.start(folder.resolve("kafka"), port, Map.of()));
    Deployment configured = setup.deployment();
    return new Deployment(
        configured
            .kafka()
            .with("bootstrap.servers", broker.bootstrapServers())
            .with("security.protocol", "PLAINTEXT")
            .with("state.dir", folder.resolve("state").toString()),
        configured.topics(),
        configured.config().forOneNode());
  }

  /** Opens the screeners that will run beside the pipeline. */
  public List<Screener> openShadows(List<String> names) {
    return names.stream()
        .map(name -> resources.add(setup.screeners().open(name).screener()))
        .toList();
  }

  public void startPipeline(
      Deployment deployment, Screener screener, List<Screener> shadows, @Nullable String id) {
    Pipeline pipeline =
        new Pipeline(setup.engine(screener), setup.judge(), setup.masker(), Observer.NONE);
    // Shadows first: a new one starts at the end, and must not miss a backlog's verdicts.
    for (Screener shadow : shadows) {
      beside.add(resources.add(shadow(shadow, 1, Observer.NONE).start(deployment, null)));
    }
    main = resources.add(pipeline.start(deployment, id));
  }

  Application startShadow(
      Deployment deployment,
      Screener screener,
      double sample,
      @Nullable Instant since,
      Observer observer) {
    Application shadow = resources.add(shadow(screener, sample, observer).start(deployment, since));
    main = shadow;
    return shadow;
  }

  /** Returns false if a signal came first. */
  public boolean awaitReady() throws InterruptedException {
    return waitUntil(() -> isReady() && beside.stream().allMatch(Application::isReady));
  }

  /** Prints the line that scripts wait for. */
  public void announce(Terminal terminal, String what) {
    terminal.result("ready " + Terminal.safe(what));
    LibraryLogs.showWarnings();
  }

  /**
   * Returns false if a signal came first.
   *
   * @throws SetupException if the main application stops for good
   */
  public boolean waitUntil(BooleanSupplier condition) throws InterruptedException {
    return stop.waitUntil(
        () -> {
          Application application = main;
          if (application != null) {
            application.requireAlive();
          }
          beside.removeIf(Service::hasDied);
          return condition.getAsBoolean();
        });
  }

  public void awaitSignal() throws InterruptedException {
    waitUntil(() -> false);
  }

  @Override
  public void close() {
    closing = true;
    resources.close();
  }

  public boolean isReady() {
    Application application = main;
    return !closing && application != null && application.isReady();
  }

  private Shadow shadow(Screener screener, double sample, Observer observer) {
    return new Shadow(new Screening(screener, setup.masker()), setup.masker(), sample, observer);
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
