package dev.weir.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.weir.classifier.Screener;
import dev.weir.classifier.ScreenerPlugin;
import dev.weir.console.Console;
import dev.weir.engine.ShadowSelection;
import dev.weir.runtime.config.Setup;
import dev.weir.server.IssuedTokens;
import dev.weir.server.TlsConfig;
import dev.weir.topology.Application;
import dev.weir.topology.HostApplication;
import dev.weir.topology.KafkaSettings;
import dev.weir.topology.Observer;
import dev.weir.topology.SetupException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.streams.Topology;
import org.jspecify.annotations.Nullable;

/**
 * Says which Weir to start. Each {@code start} method throws a {@link SetupException} that names
 * the cause, and then leaves nothing running.
 */
public final class WeirBuilder {
  private final List<ScreenerPlugin<?>> plugins = new ArrayList<>();
  private final Map<String, String> kafka = new HashMap<>();
  private Map<String, String> env = System.getenv();
  private List<String> defaultShadows = List.of();
  private @Nullable Path config;
  private @Nullable Path data;
  private @Nullable Integer brokerPort;
  private @Nullable Integer httpPort;
  private @Nullable String instanceId;
  private boolean removes;
  private boolean gateway;
  private boolean console;

  WeirBuilder() {}

  /** The YAML configuration. Without one, every key has its default. */
  public WeirBuilder config(@Nullable Path file) {
    config = file;
    return this;
  }

  /** Where keys, tokens and the secrets to mask are looked up. Default: the process's own. */
  public WeirBuilder env(Map<String, String> variables) {
    env = Map.copyOf(variables);
    return this;
  }

  /** Kafka settings that override the configuration's. */
  public WeirBuilder kafka(Map<?, ?> settings) {
    kafka.putAll(KafkaSettings.asText(settings));
    return this;
  }

  /** A screener type besides those on the class path. */
  public WeirBuilder plugin(ScreenerPlugin<?> plugin) {
    plugins.add(plugin);
    return this;
  }

  /** The shadows to run if the configuration has no {@code shadows} key. */
  public WeirBuilder defaultShadows(List<String> names) {
    defaultShadows = List.copyOf(names);
    return this;
  }

  /** Has flagged passages cut out, wherever the policy does not say {@code on_flagged: hold}. */
  public WeirBuilder removeUnlessHeld() {
    removes = true;
    return this;
  }

  /** Runs a broker of its own on loopback, whatever the configuration names. 0 is a free port. */
  public WeirBuilder embeddedKafka(int port) {
    brokerPort = port;
    return this;
  }

  /** Keeps the embedded broker's topics and the console's index. Default: a temporary folder. */
  public WeirBuilder dataFolder(@Nullable Path folder) {
    data = folder;
    return this;
  }

  /** Unique among running instances, and the same after a restart. Default: a stored random one. */
  public WeirBuilder instanceId(@Nullable String id) {
    instanceId = id;
    return this;
  }

  /** Serves the gateway, with health and metrics. */
  public WeirBuilder gateway() {
    gateway = true;
    return this;
  }

  /** Serves the console, with health and metrics. */
  public WeirBuilder console() {
    console = true;
    return this;
  }

  /** Serves at least health and metrics, here in place of {@code http.port}. 0 is a free port. */
  public WeirBuilder httpPort(@Nullable Integer port) {
    httpPort = port;
    return this;
  }

  /** Starts the pipeline, its shadows and its routes. */
  public WeirRuntime start() {
    return startPipeline(read(Map.of()), null);
  }

  /**
   * Adds the pipeline to a program's topology, and runs both as one Kafka Streams application. Weir
   * makes the {@code KafkaStreams}, since only its own Kafka clients lose no request.
   *
   * @param settings the program's, with its {@code application.id}
   */
  public WeirRuntime startIn(Topology topology, Map<?, ?> settings) {
    HostApplication host = new HostApplication(topology, KafkaSettings.asText(settings));
    Setup setup = read(host.sharedSettings());
    return startPipeline(setup.on(setup.deployment().withApplicationId(host.id())), host);
  }

  /**
   * Starts one shadow, with health and metrics, and no pipeline.
   *
   * @param since absent to resume
   */
  public WeirRuntime startShadow(
      String name, ShadowSelection selection, @Nullable Instant since, Observer observer) {
    Setup setup = read(Map.of());
    HttpSite site = HttpSite.forProbes(setup.http(), requireNonNullElse(httpPort, 0));
    return wire(
        setup,
        parts -> {
          Screener screener = parts.openScreener(name);
          WeirRuntime.Http http = parts.startHttp(site);
          Application shadow = parts.startShadow(screener, selection, since, observer);
          parts.makeMain(shadow);
          return new WeirRuntime(parts, screener, http, shadow::isCaughtUp);
        });
  }

  /** Starts the console, and no pipeline. */
  public WeirRuntime startConsole() {
    Setup setup = read(Map.of());
    HttpSite site = HttpSite.of(setup.http(), httpPort, env).issuing(IssuedTokens.forPerson());
    return wire(
        setup.masking(site.issuedTokens()),
        parts -> {
          Screener screener = parts.openScreener();
          Optional<Console> started = site.addGuarded(() -> parts.startConsole(screener, data));
          parts.watchKafka();
          return new WeirRuntime(
              parts,
              screener,
              parts.startHttp(site),
              () -> started.map(Console::hasCaughtUp).orElse(true));
        });
  }

  /** Starts the embedded broker alone. It serves once this returns. */
  public WeirRuntime startBroker() {
    return wire(
        read(Map.of()),
        parts -> {
          startBroker(parts, requireNonNullElse(brokerPort, 0));
          return new WeirRuntime(parts, null, null, () -> true);
        });
  }

  private WeirRuntime startPipeline(Setup setup, @Nullable HostApplication host) {
    HttpSite site = gateway || console || httpPort != null ? site(setup) : null;
    return wire(
        site == null ? setup : setup.masking(site.issuedTokens()),
        parts -> {
          // Screeners first, so that a missing key or model shows before anything slow starts.
          Screener screener = parts.openScreener();
          List<String> names = requireNonNullElse(setup.shadows(), defaultShadows);
          List<Screener> shadows = names.stream().map(parts::openScreener).toList();
          if (brokerPort != null) {
            startBroker(parts, brokerPort);
          }
          parts.startPipeline(screener, shadows, instanceId, host);
          WeirRuntime.Http http = site == null ? null : serve(parts, site, screener);
          return new WeirRuntime(parts, screener, http, () -> true);
        });
  }

  private HttpSite site(Setup setup) {
    HttpSite site = HttpSite.of(setup.http(), httpPort, env);
    if (!console) {
      return site;
    }
    return site.issuing(gateway ? IssuedTokens.forPersonAndAgent() : IssuedTokens.forPerson());
  }

  private WeirRuntime.Http serve(Wiring parts, HttpSite site, Screener screener) {
    if (gateway) {
      TlsConfig tls = parts.setup().http().tls();
      Path policy = parts.setup().policyFile();
      List<Path> own =
          Stream.of(data, config, policy, tls == null ? null : tls.keyFile())
              .flatMap(Stream::ofNullable)
              .toList();
      site.addGuarded(() -> parts.startGateway(screener, own));
    }
    if (console) {
      site.addGuarded(() -> parts.startConsole(screener, data));
    }
    return parts.startHttp(site);
  }

  private void startBroker(Wiring parts, int port) {
    Resources resources = parts.resources;
    parts.startBroker(
        data == null ? resources.temporaryFolder() : DataFolder.claim(data, resources), port);
  }

  private Setup read(Map<String, String> moreKafka) {
    Setup configured = Setup.read(config, env, plugins);
    Setup setup = removes ? configured.removingUnlessHeld() : configured;
    Map<String, String> overrides = new HashMap<>(kafka);
    overrides.putAll(moreKafka);
    return setup.on(setup.deployment().withKafka(overrides));
  }

  private static WeirRuntime wire(Setup setup, Function<Wiring, WeirRuntime> steps) {
    Wiring parts = new Wiring(setup);
    try {
      return steps.apply(parts);
    } catch (RuntimeException | Error e) {
      parts.resources.close();
      throw e;
    }
  }
}
