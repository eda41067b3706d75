package dev.weir.bench.rig;

import dev.weir.routes.Route;
import dev.weir.routes.RouteConfig;
import dev.weir.verdicts.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** One deployment of Weir on a rig: its own topics, a producer for them, and its verdicts. */
public final class Trial implements AutoCloseable {
  /** Starts the ids of an agent with a session. */
  public static final String AGENT = "agent-";

  static final int PARTITIONS = 6;
  private static final int MAX_RECORD_BYTES = 8 << 20;

  private static final String ROUTE = "crawl";

  private final Rig rig;
  private final String prefix;
  private final Admin admin;
  private final Load load;
  private final Tally tally;
  private final List<Child> instances = new ArrayList<>();

  /** Creates two topics now, so that a backlog can be there before Weir is. */
  public Trial(Rig rig, String prefix) {
    this.rig = rig;
    this.prefix = prefix;
    this.admin = Admin.create(Map.of("bootstrap.servers", rig.bootstrap()));
    await(
        admin
            .createTopics(List.of(newTopic("inbound"), newTopic("verdicts")))
            .all()
            .toCompletionStage());
    awaitLeaders(topic("inbound"));
    awaitLeaders(topic("verdicts"));
    this.load = new Load(rig.bootstrap(), topic("inbound"), MAX_RECORD_BYTES);
    this.tally = new Tally(rig.bootstrap(), topic("verdicts"), Expected::isRight);
  }

  public String topic(String name) {
    return prefix + "." + name;
  }

  public String prefix() {
    return prefix;
  }

  public Load load() {
    return load;
  }

  public Tally tally() {
    return tally;
  }

  public String changelog() {
    return prefix + "-pipeline-pending-changelog";
  }

  /** A producer for another topic, which Weir has made. */
  public Load loadOn(String name) {
    return new Load(rig.bootstrap(), topic(name), MAX_RECORD_BYTES);
  }

  /** Counts the answers on another topic, and checks only that none comes twice. */
  public Tally tallyOf(String name) {
    return new Tally(rig.bootstrap(), topic(name), (id, answer) -> true);
  }

  /**
   * Creates the topics {@code pages}, {@code passed} and {@code held}, and a route between them.
   */
  public Route route() {
    List<String> names = List.of("pages", "passed", "held");
    await(
        admin.createTopics(names.stream().map(this::newTopic).toList()).all().toCompletionStage());
    names.forEach(name -> awaitLeaders(topic(name)));
    return new Route(ROUTE, RouteConfig.between(topic("pages"), topic("passed"), topic("held")));
  }

  public String changelogOf(Route route) {
    return route.applicationId(new Topics(prefix)) + "-pending-changelog";
  }

  /** Whether the id is a route's or an agent's, which are checked apart from the load's. */
  public static boolean isApart(String id) {
    return isOfRoute(id) || id.startsWith(AGENT);
  }

  public static boolean isOfRoute(String id) {
    return id.startsWith(ROUTE + ":");
  }

  /** Counts the records of a topic, and checks nothing. */
  public Tally counterOf(String name) {
    return new Tally(rig.bootstrap(), topic(name), null);
  }

  public Path stateOf(String instance) {
    return rig.folder().resolve(prefix + "-state-" + instance);
  }

  /** Starts {@code weir run}, and does not wait for it. */
  public Child start(String instance, Settings settings) {
    return launch(instance, settings, "run", "--instance-id=" + instance);
  }

  /** Starts {@code weir dev} in place of the rig's broker, which must have ended. */
  public Child startDev(Settings settings) {
    return launch("dev", settings, "dev", "--port=" + rig.port(), "--data=" + rig.folder());
  }

  private Child launch(String instance, Settings settings, String... command) {
    String yaml =
        """
        kafka: {bootstrap.servers: "%s", state.dir: "%s"}
        topic_prefix: %s
        http: {port: 0}
        screener: tested
        screeners:
          tested: {%s}
        %s"""
            .formatted(
                rig.bootstrap(), stateOf(instance), prefix, settings.screener(), settings.more());
    Path config = rig.folder().resolve(prefix + "-" + instance + ".yaml");
    try {
      Files.writeString(config, yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String[] arguments =
        Stream.concat(Stream.of(command), Stream.of("--config=" + config)).toArray(String[]::new);
    Child child = rig.weir(prefix + "-" + instance, settings.javaOptions(), arguments);
    instances.add(child);
    return child;
  }

  /** Starts one instance and waits until it serves. */
  public Child serve(Settings settings) {
    Child child = start("a", settings);
    child.awaitReady();
    return child;
  }

  /** Waits for that many verdicts in all, and fails if {@code weir} ends or they stop coming. */
  public void awaitVerdicts(long count, Child weir) {
    while (tally.count() < count) {
      long before = tally.count();
      Await.until(
          "verdict " + (before + 1) + " of " + count,
          Duration.ofSeconds(90),
          () -> {
            weir.requireAlive();
            return tally.count() > before;
          });
    }
  }

  /** Waits until all that was sent is answered, and fails unless each verdict is the right one. */
  public void drain(Child weir) {
    awaitVerdicts(load.sent(), weir);
    tally.requireRight();
  }

  /** Deletes its topics too, so that the broker does not compact them during the next trial. */
  @Override
  public void close() throws ExecutionException, InterruptedException {
    instances.forEach(Child::kill);
    load.close();
    tally.close();
    try (admin) {
      Set<String> topics = new HashSet<>(admin.listTopics().names().get());
      topics.removeIf(name -> !name.startsWith(prefix + ".") && !name.startsWith(prefix + "-"));
      admin.deleteTopics(topics).all().get();
    }
  }

  /**
   * If a new partition refuses a producer's first batch and then takes its second, the first is out
   * of sequence for good. Only a partition's leader can list its offsets.
   */
  private void awaitLeaders(String topic) {
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      ends.put(new TopicPartition(topic, partition), OffsetSpec.latest());
    }
    Await.until(
        "the leaders of " + topic,
        Duration.ofMinutes(1),
        () ->
            await(
                admin
                    .listOffsets(ends)
                    .all()
                    .toCompletionStage()
                    .handle((found, fault) -> fault == null)));
  }

  private static <T> T await(CompletionStage<T> result) {
    return result.toCompletableFuture().join();
  }

  private NewTopic newTopic(String name) {
    return new NewTopic(topic(name), PARTITIONS, (short) 1)
        .configs(Map.of("max.message.bytes", String.valueOf(MAX_RECORD_BYTES)));
  }
}
