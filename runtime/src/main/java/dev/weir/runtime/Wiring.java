package dev.weir.runtime;

import dev.weir.broker.EmbeddedKafka;
import dev.weir.classifier.Screener;
import dev.weir.client.WeirClient;
import dev.weir.console.Console;
import dev.weir.console.Trial;
import dev.weir.engine.Admitter;
import dev.weir.engine.Engine;
import dev.weir.engine.OwnPlaces;
import dev.weir.engine.Screening;
import dev.weir.engine.ShadowSelection;
import dev.weir.gateway.Gateway;
import dev.weir.gateway.GatewayLimits;
import dev.weir.policy.ScopePolicy;
import dev.weir.policy.SecretMasker;
import dev.weir.routes.Packer;
import dev.weir.routes.Route;
import dev.weir.runtime.config.Setup;
import dev.weir.runtime.metrics.Metrics;
import dev.weir.topology.Application;
import dev.weir.topology.Deployment;
import dev.weir.topology.HostApplication;
import dev.weir.topology.KafkaWatch;
import dev.weir.topology.Observer;
import dev.weir.topology.Pipeline;
import dev.weir.topology.RouteRunner;
import dev.weir.topology.SetupException;
import dev.weir.topology.Shadow;
import dev.weir.topology.Status;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts the parts of one runtime, one method for each, and remembers how to close them. */
final class Wiring {
  private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(30);

  final Resources resources = new Resources();
  final Health health = new Health();
  private final Metrics metrics = resources.add(new Metrics());
  private Setup setup;
  private @Nullable Console console;
  private OwnPlaces ownPlaces = OwnPlaces.NONE;

  Wiring(Setup setup) {
    this.setup = setup;
  }

  /** The configuration, which names the embedded broker once that has started. */
  Setup setup() {
    return setup;
  }

  /** The screener whose verdicts count. */
  Screener openScreener() {
    return resources.add(setup.openScreener());
  }

  Screener openScreener(String name) {
    return resources.add(setup.screeners().open(name));
  }

  void startBroker(Path folder, int port) {
    EmbeddedKafka broker =
        resources.add(EmbeddedKafka.start(folder.resolve(DataFolder.KAFKA), port, Map.of()));
    ownPlaces = OwnPlaces.of(broker.port(), folder, System.getProperty("user.home"));
    Deployment moved =
        setup
            .deployment()
            .withKafka(
                Map.of(
                    "bootstrap.servers", broker.bootstrapServers(),
                    "security.protocol", "PLAINTEXT",
                    "state.dir", folder.resolve(DataFolder.STATE).toString()));
    setup =
        setup.on(
            new Deployment(
                moved.kafka().forMostlyIdle(),
                moved.topics(),
                moved.config().forOneNode(),
                moved.applicationId(),
                moved.routes()));
  }

  void startPipeline(
      Screener screener,
      List<Screener> shadows,
      @Nullable String instanceId,
      @Nullable HostApplication host) {
    Engine engine = setup.engine(screener);
    Observer counters = metrics.pipeline(screener);
    Pipeline pipeline =
        new Pipeline(engine, setup.judge().guarding(ownPlaces), setup.masker(), counters);
    // A deserializer that cannot load shows before anything reads a topic.
    Map<Route, Packer> packers = new LinkedHashMap<>();
    setup.deployment().routes().forEach(route -> packers.put(route, packerOf(route, engine)));
    // Shadows first: a new one starts at the end, and must not miss a backlog's verdicts.
    for (Screener shadow : shadows) {
      health.watchShadow(startShadow(shadow, ShadowSelection.ALL, null, Observer.NONE));
    }
    Application started = resources.add(pipeline.startIn(host, setup.deployment(), instanceId));
    metrics.watchPipeline(started, screener);
    makeMain(started);
    RouteRunner runner = new RouteRunner(engine, setup.masker(), counters);
    packers.forEach(
        (route, packer) -> {
          Application running =
              resources.add(runner.start(setup.deployment(), route, packer, instanceId));
          metrics.watchRoute(running, route.name(), screener);
          health.watchRoute(running);
        });
  }

  private Packer packerOf(Route route, Engine engine) {
    try {
      return resources.add(new Packer(route, engine.admitter(), setup.masker()));
    } catch (IllegalArgumentException e) {
      throw new SetupException(
          "routes."
              + route.name()
              + ".deserializer: "
              + setup.masker().mask(String.valueOf(e.getMessage())),
          e);
    }
  }

  Application startShadow(
      Screener screener, ShadowSelection selection, @Nullable Instant since, Observer observer) {
    Screening screening = new Screening(screener, setup.masker());
    Shadow shadow =
        new Shadow(screening, setup.masker(), selection, metrics.shadow(screener, observer));
    Application started = resources.add(shadow.start(setup.deployment(), since));
    metrics.watchShadow(started, screener);
    return started;
  }

  /** Makes this the application whose failure ends the runtime. */
  void makeMain(Application application) {
    metrics.watchKafka(application.kafka());
    health.watchMain(application);
  }

  void watchKafka() {
    KafkaWatch watch = resources.add(KafkaWatch.start(setup.deployment()));
    metrics.watchKafka(watch);
    health.watchKafka(watch);
  }

  /**
   * @param ownFiles are hidden from a sandbox, as the embedded broker's folder is
   */
  Gateway startGateway(Screener screener, List<Path> ownFiles) {
    List<String> hidden =
        Stream.concat(ownFiles.stream(), ownPlaces.folder().stream())
            .map(path -> path.toAbsolutePath().normalize().toString())
            .distinct()
            .toList();
    // The pipeline has just reached Kafka, so a slow first answer is no reason to stop.
    WeirClient client = resources.add(client(Map.of("default.api.timeout.ms", 60_000)).connect());
    Gateway gateway =
        new Gateway(
            client,
            scope -> setup.policy().forScope(scope).map(ScopePolicy::holdsUnscreened).orElse(true),
            new Admitter(setup.policy(), setup.masker(), setup.reading())::redacted,
            scope ->
                setup.policy().forScope(scope).map(one -> one.sandbox().settings(scope, hidden)),
            GatewayLimits.of(clientTimeout(), screener.maxInFlight()));
    metrics.watchGateway(gateway);
    return gateway;
  }

  /**
   * @param data the index is kept under it; absent for a temporary folder
   */
  Console startConsole(Screener screener, @Nullable Path data) {
    Path folder = data == null ? resources.temporaryFolder() : DataFolder.forIndex(data);
    Deployment deployment = setup.deployment();
    Console started =
        resources.add(
            Console.start(
                deployment.kafka().forClients(),
                deployment.topics(),
                folder,
                trial(screener),
                setup.masker(),
                health.main() == null ? null : health.asLocalPipeline(screener)));
    console = started;
    return started;
  }

  /** Adds health and metrics, and starts the server. */
  WeirRuntime.Http startHttp(HttpSite site) {
    metrics.watchProcess(setup.policy().digest(), () -> health.status() == Status.READY);
    site.addOpen(new HealthRoutes(health::status, metrics));
    WeirRuntime.Http http = site.start(resources);
    startWebhook(http.url());
    return http;
  }

  private void startWebhook(String servedAt) {
    Setup.Webhook webhook = setup.webhook();
    if (webhook != null && console != null) {
      try {
        console.tell(webhook.config(), webhook.url().get(), servedAt);
      } catch (IllegalArgumentException e) {
        throw new SetupException(String.valueOf(e.getMessage()), e);
      }
    }
  }

  /**
   * @param defaults Kafka settings that the configuration overrides
   */
  WeirClient.Builder client(Map<String, ?> defaults) {
    Deployment deployment = setup.deployment();
    return WeirClient.builder(deployment.kafka().bootstrapServers())
        .kafka(defaults)
        .kafka(deployment.kafka().forClients())
        .topicPrefix(deployment.topics().prefix())
        .timeout(clientTimeout());
  }

  private Duration clientTimeout() {
    Duration deadline = setup.screeners().deadlineOf(setup.screener());
    return Collections.max(List.of(LEAST_TIMEOUT, deadline.multipliedBy(2)));
  }

  /** Text that stays in the process is tried unmasked, so that a result cannot confirm a secret. */
  private Trial trial(Screener screener) {
    if (setup.screeners().callsProvider(setup.screener())) {
      return new Trial(setup.engine(screener), setup.masking().hasMaskEnv());
    }
    SecretMasker none = SecretMasker.of(Map.of());
    Admitter admitter = new Admitter(setup.policy(), none, setup.reading());
    return new Trial(new Engine(admitter, new Screening(screener, none)), false);
  }
}
