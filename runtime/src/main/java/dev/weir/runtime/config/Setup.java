package dev.weir.runtime.config;

import static java.util.Objects.requireNonNullElse;

import dev.weir.classifier.Screener;
import dev.weir.classifier.ScreenerPlugin;
import dev.weir.console.WebhookConfig;
import dev.weir.engine.ActionJudge;
import dev.weir.engine.Admitter;
import dev.weir.engine.Engine;
import dev.weir.engine.ReadingRules;
import dev.weir.engine.Screening;
import dev.weir.policy.Policy;
import dev.weir.policy.SecretMasker;
import dev.weir.reading.ContentReader;
import dev.weir.reading.Readers;
import dev.weir.routes.Route;
import dev.weir.server.HttpConfig;
import dev.weir.topology.Deployment;
import dev.weir.topology.KafkaSettings;
import dev.weir.topology.SetupException;
import dev.weir.topology.TopicsConfig;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Topics;
import dev.weir.yaml.Entry;
import dev.weir.yaml.YamlFile;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The configuration, checked whole and with its defaults filled in. Two faults stop only the
 * commands that they would weaken: an analyst's has none of the secrets, and {@code weir eval} may
 * choose its own screeners.
 *
 * @param selected absent if screeners are configured and nothing in the file selects any
 * @param shadows absent if the file does not say
 */
public record Setup(
    Deployment deployment,
    ScreenerCatalog screeners,
    @Nullable String selected,
    @Nullable List<String> shadows,
    ReadingRules reading,
    Policy policy,
    @Nullable Path policyFile,
    Masking masking,
    HttpConfig http,
    @Nullable Webhook webhook) {

  /**
   * The {@code webhook} section. Only a console needs its variable to be set.
   *
   * @param url throws {@link IllegalArgumentException} if the variable holds none
   */
  public record Webhook(WebhookConfig config, Supplier<URI> url) {}

  private static final Logger LOG = LoggerFactory.getLogger(Setup.class);

  /**
   * Reads the configuration, and the policy that it names.
   *
   * @param file absent for the defaults
   * @throws SetupException naming the file and the bad key's path
   */
  public static Setup read(@Nullable Path file, Map<String, String> env) {
    return read(file, env, List.of());
  }

  /** As {@link #read(Path, Map)}, with plug-ins beside those on the class path. */
  public static Setup read(
      @Nullable Path file, Map<String, String> env, List<ScreenerPlugin<?>> plugins) {
    try {
      Entry root = file == null ? Entry.of(Map.of()) : rootOf(file);
      // Without one of these Weir protects less, so a value that was lost must not mean "unset".
      List.of(root.get("policy_file"), root.get("screener"), root.get("http").get("tls"))
          .forEach(entry -> entry.requireValue("give it one, or remove the key"));
      return of(root.as(WeirConfig.class), plugins, env);
    } catch (IllegalArgumentException e) {
      throw new SetupException((file == null ? "" : file + ": ") + e.getMessage(), e);
    }
  }

  /** The name of the screener whose verdicts count. */
  public String screener() {
    if (selected == null) {
      throw new SetupException(
          "screeners is set, but nothing selects any of them; set screener to one of "
              + String.join(", ", screeners.names()));
    }
    return selected;
  }

  public SecretMasker masker() {
    return masking.masker();
  }

  /** This setup, with more secrets to mask. */
  public Setup masking(Map<String, String> secretsByName) {
    Masking more = masking.and(secretsByName);
    return new Setup(
        deployment, screeners, selected, shadows, reading, policy, policyFile, more, http, webhook);
  }

  /** This setup, on another cluster or under another application id. */
  public Setup on(Deployment other) {
    return new Setup(
        other, screeners, selected, shadows, reading, policy, policyFile, masking, http, webhook);
  }

  /** This setup, with {@code on_flagged: remove} wherever the policy does not say {@code hold}. */
  public Setup removingUnlessHeld() {
    return new Setup(
        deployment,
        screeners,
        selected,
        shadows,
        reading,
        policy.removingUnlessHeld(),
        policyFile,
        masking,
        http,
        webhook);
  }

  /** Opens the authoritative screener, which the caller closes. */
  public Screener openScreener() {
    requireMasks();
    String screener = screener();
    Screener opened = screeners.open(screener);
    if (screeners.isRulesAlone(screener)) {
      LOG.warn("The rules screener is only a baseline, and misses most attacks");
    }
    policy.warnings().forEach(warning -> LOG.warn("policy_file: {}", warning));
    return opened;
  }

  public Engine engine(Screener opened) {
    return engine(opened, reading.oversize());
  }

  public Engine engine(Screener opened, Oversize whenOversize) {
    requireMasks();
    return new Engine(
        new Admitter(policy, masker(), reading.with(whenOversize)),
        new Screening(opened, masker()));
  }

  public ActionJudge judge() {
    requireMasks();
    return new ActionJudge(policy, masker());
  }

  private void requireMasks() {
    if (!masking.faults().isEmpty()) {
      throw new SetupException(masking.faults().get(0));
    }
  }

  private static Entry rootOf(Path file) {
    YamlFile yaml = YamlFile.at(file);
    // A write that failed leaves an empty file, and with it no policy and no masks.
    if (yaml.isBlank()) {
      throw new IllegalArgumentException(
          "the file is empty; restore it, or write {} for the defaults");
    }
    return yaml.root();
  }

  private static Setup of(
      WeirConfig config, List<ScreenerPlugin<?>> plugins, Map<String, String> env) {
    Map<String, Entry> specs = requireNonNullElse(config.screeners(), Map.of());
    ScreenerCatalog catalog = new ScreenerCatalog(specs, plugins, env);
    String screener = requireNonNullElse(config.screener(), ScreenerCatalog.DEFAULT);
    catalog.require(screener, "screener");
    List<String> shadows = requireNonNullElse(config.shadows(), List.of());
    for (int i = 0; i < shadows.size(); i++) {
      catalog.require(shadows.get(i), "shadows[" + i + "]");
    }
    if (Set.copyOf(shadows).size() < shadows.size()) {
      throw new IllegalArgumentException("shadows names a screener twice");
    }
    HttpConfig http = requireNonNullElse(config.http(), HttpConfig.DEFAULTS);
    List<String> ownKeys = new ArrayList<>(catalog.secretVariables());
    ownKeys.addAll(http.tokenVariables());
    ownKeys.add("WEIR_TOKEN");
    WebhookConfig webhook = config.webhook();
    if (webhook != null) {
      ownKeys.add(webhook.urlEnv());
    }
    boolean selectsNone =
        config.screener() == null
            && !specs.isEmpty()
            && !specs.containsKey(screener)
            && Collections.disjoint(shadows, specs.keySet());
    Deployment deployment = deployment(config);
    for (String key : deployment.kafka().unknownKeys()) {
      LOG.warn("kafka.{} is no setting of Kafka's own clients; it is passed on as it is", key);
    }
    Policy policy = policy(config.policyFile());
    for (Route route : deployment.routes()) {
      if (policy.forScope(route.config().scope()).isEmpty()) {
        throw new IllegalArgumentException(
            "routes."
                + route.name()
                + ".scope: the policy does not list "
                + route.config().scope());
      }
    }
    return new Setup(
        deployment,
        catalog,
        selectsNone ? null : screener,
        config.shadows(),
        new ReadingRules(
            requireNonNullElse(config.oversize(), Oversize.TRUNCATE),
            requireNonNullElse(config.oversizeLimit(), ReadingRules.NO_LIMIT),
            new Readers(
                Plugins.load(ContentReader.class, ContentReader::format, List.of()).values())),
        policy,
        config.policyFile(),
        Masking.of(
            env,
            requireNonNullElse(config.maskEnv(), List.of()),
            requireNonNullElse(config.maskExcept(), List.of()),
            ownKeys),
        http,
        webhook == null ? null : new Webhook(webhook, () -> webhook.urlIn(env)));
  }

  private static Deployment deployment(WeirConfig config) {
    KafkaSettings kafka;
    try {
      kafka = new KafkaSettings(requireNonNullElse(config.kafka(), Map.of()));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("kafka." + e.getMessage(), e);
    } catch (LinkageError e) {
      throw new IllegalArgumentException(
          "a class that kafka names cannot load: " + Plugins.causeOf(e), e);
    }
    Topics topics = new Topics(requireNonNullElse(config.topicPrefix(), Topics.DEFAULT_PREFIX));
    return new Deployment(kafka, topics, requireNonNullElse(config.topics(), TopicsConfig.DEFAULTS))
        .withRoutes(Route.allOf(requireNonNullElse(config.routes(), Map.of()), topics));
  }

  private static Policy policy(@Nullable Path file) {
    try {
      return file == null ? Policy.defaults() : Policy.read(file);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("policy_file " + file + ": " + e.getMessage(), e);
    }
  }
}
