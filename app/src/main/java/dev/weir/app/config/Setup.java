package dev.weir.app.config;

import static java.util.Objects.requireNonNullElse;

import dev.weir.app.cli.CommandException;
import dev.weir.classifier.Screener;
import dev.weir.engine.ActionJudge;
import dev.weir.engine.Admitter;
import dev.weir.engine.Engine;
import dev.weir.engine.Screening;
import dev.weir.policy.Policy;
import dev.weir.policy.SecretMasker;
import dev.weir.server.HttpConfig;
import dev.weir.topology.Deployment;
import dev.weir.topology.KafkaSettings;
import dev.weir.topology.TopicsConfig;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Topics;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The configuration, checked whole and with its defaults filled in.
 *
 * @param screener the name of the one whose verdicts count
 * @param shadows absent if the file does not say
 */
public record Setup(
    Deployment deployment,
    ScreenerCatalog screeners,
    String screener,
    @Nullable List<String> shadows,
    Oversize oversize,
    Policy policy,
    SecretMasker masker,
    HttpConfig http) {

  private static final Logger LOG = LoggerFactory.getLogger(Setup.class);

  /**
   * Reads the configuration, and the policy that it names.
   *
   * @param file absent for the defaults
   * @throws CommandException naming the file and the bad key's path
   */
  public static Setup read(@Nullable Path file, Map<String, String> env) {
    Object yaml = file == null ? Map.of() : YamlFile.read(file);
    Path folder = file == null || file.getParent() == null ? Path.of("") : file.getParent();
    try {
      Binder binder = new Binder(folder);
      return of(binder.bind(binder.tree(yaml), WeirConfig.class, ""), binder, folder, env);
    } catch (IllegalArgumentException e) {
      throw new CommandException((file == null ? "" : file + ": ") + e.getMessage(), e);
    }
  }

  /** Opens the authoritative screener, which the caller closes. */
  public Screener openScreener() {
    Screener opened = screeners.open(screener).screener();
    if (screeners.typeOf(screener) == ScreenerType.RULES) {
      LOG.warn("The rules screener is only a baseline, and misses most attacks");
    }
    policy.warnings().forEach(warning -> LOG.warn("policy_file: {}", warning));
    return opened;
  }

  public Engine engine(Screener opened) {
    return engine(opened, oversize);
  }

  public Engine engine(Screener opened, Oversize whenOversize) {
    return new Engine(new Admitter(policy, masker, whenOversize), new Screening(opened, masker));
  }

  public ActionJudge judge() {
    return new ActionJudge(policy, masker);
  }

  private static Setup of(WeirConfig config, Binder binder, Path folder, Map<String, String> env) {
    Map<String, ScreenerSpec> specs = new LinkedHashMap<>();
    if (config.screeners() != null) {
      config
          .screeners()
          .forEach((name, node) -> specs.put(name, ScreenerSpec.read(name, node, binder, folder)));
    }
    ScreenerCatalog catalog = new ScreenerCatalog(specs, env);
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
    List<String> ownKeys = new ArrayList<>(catalog.keyVariables());
    ownKeys.addAll(http.tokenVariables());
    Setup setup =
        new Setup(
            deployment(config),
            catalog,
            screener,
            config.shadows(),
            requireNonNullElse(config.oversize(), Oversize.TRUNCATE),
            policy(config.policyFile()),
            SecretMasker.fromEnvironment(
                env,
                requireNonNullElse(config.maskEnv(), List.of()),
                requireNonNullElse(config.maskExcept(), List.of()),
                ownKeys),
            http);
    if (config.screener() == null
        && !specs.containsKey(screener)
        && !shadows.containsAll(specs.keySet())) {
      LOG.warn("The key screener is not set, so it defaults to the built-in model");
    }
    for (String key : setup.deployment().kafka().unknownKeys()) {
      LOG.warn("kafka.{} is no setting of Kafka's own clients; it is passed on as it is", key);
    }
    warnOfIdleMasks(requireNonNullElse(config.maskEnv(), List.of()), env);
    return setup;
  }

  /** Names an entry by its place, since it may be a secret that was pasted in for its name. */
  private static void warnOfIdleMasks(List<String> maskEnv, Map<String, String> env) {
    for (int i = 0; i < maskEnv.size(); i++) {
      List<String> entry = List.of(maskEnv.get(i));
      if (SecretMasker.fromEnvironment(env, entry, List.of(), List.of()).names().isEmpty()) {
        LOG.warn("mask_env[{}] masks nothing: it names no secret of 8 characters or more", i);
      }
    }
  }

  private static Deployment deployment(WeirConfig config) {
    KafkaSettings kafka;
    try {
      kafka = new KafkaSettings(requireNonNullElse(config.kafka(), Map.of()));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("kafka." + e.getMessage(), e);
    }
    return new Deployment(
        kafka,
        new Topics(requireNonNullElse(config.topicPrefix(), Topics.DEFAULT_PREFIX)),
        requireNonNullElse(config.topics(), TopicsConfig.DEFAULTS));
  }

  private static Policy policy(@Nullable Path file) {
    try {
      return file == null ? Policy.defaults() : Policy.read(file);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("policy_file " + file + ": " + e.getMessage(), e);
    }
  }
}
