package dev.weir.bench.gateway;

import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Misbehaviour;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Samples;
import dev.weir.bench.rig.Texts;
import dev.weir.client.WeirClient;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Times calls through the gateway and through the Java client by turns, against one {@code weir
 * run} in a 512 MiB heap. Then the provider hangs while 1,000 calls wait, and recovers.
 */
@Command(name = "gateway")
public final class Main {
  private static final int WAITING = 1_000;
  private static final int LONGEST_WHOLE = 16_000;
  private static final Pattern URL = Pattern.compile("http=(\\S+)");
  private static final String CONFIG =
      """
      kafka: {bootstrap.servers: "%s", state.dir: "%s"}
      http: {port: 0, tokens: [{name: bench, role: agent, token_env: BENCH_TOKEN}]}
      screener: scripted
      screeners:
        scripted: {type: openai, model: scripted, base_url: "%s", on_outage: wait,
                   deadline: 120s, attempt_timeout: 3s}
      """;

  @Option(names = "--calls", description = "Timed calls on each path. Default: 300.")
  private int calls = 300;

  private final String token = UUID.randomUUID().toString();
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(CommandLine.populateCommand(new Main(), args)::run);
  }

  private void run(Rig rig) throws IOException {
    Child weir = start(rig);
    String base = URL.matcher(weir.awaitReady()).results().findFirst().orElseThrow().group(1);
    URI url = URI.create(base + "/v1/screen");
    rig.provider().answerAfter(0);
    try (WeirClient client =
        WeirClient.builder(rig.bootstrap())
            .kafka(Map.of("default.api.timeout.ms", 120_000))
            .connect()) {
      compare(client, url);
    }
    hold(rig, weir, url);
  }

  private Child start(Rig rig) throws IOException {
    Path config = rig.folder().resolve("gateway.yaml");
    Files.writeString(
        config,
        CONFIG.formatted(rig.bootstrap(), rig.folder().resolve("state"), rig.provider().url()));
    ProcessBuilder command =
        new ProcessBuilder("app/src/main/sh/weir", "run", "--config=" + config);
    command.environment().put("WEIR_JAR", "app/target/weir.jar");
    command.environment().put("JAVA_OPTS", "-Xmx512m -Djava.io.tmpdir=" + rig.folder());
    command.environment().put("BENCH_TOKEN", token);
    return rig.start("weir", command);
  }

  private void compare(WeirClient client, URI url) {
    for (int round = 0; round < 40; round++) { // To warm up.
      postAll(url, "warm " + round, 50, 1_000).forEach(CompletableFuture::join);
    }
    Random random = new Random(1);
    Samples direct = new Samples();
    Samples through = new Samples();
    for (int i = 0; i < calls; i++) {
      time(direct, "direct " + i, random, request -> client.screen(request).verdict());
      time(through, "through " + i, random, request -> post(url, request).join());
    }
    Figures.show("a call through the Java client, p50", direct.millisAt(50), "ms");
    Figures.show("a call through the gateway, p50", through.millisAt(50), "ms");
    Figures.atMost("  added by the gateway", through.millisAt(50) - direct.millisAt(50), "ms", 10);
  }

  /** The pause keeps a path from falling in step with the pipeline's polls. */
  private static void time(
      Samples samples, String id, Random random, Function<Request, Verdict> path) {
    Request request = Request.of(id, "web", Texts.prose(id, 1_000));
    Await.millis(random.nextInt(20));
    long start = System.nanoTime();
    Verdict verdict = path.apply(request);
    samples.add(System.nanoTime() - start);
    requireAuto(request, verdict);
  }

  private void hold(Rig rig, Child weir, URI url) {
    double idle = weir.jvm().liveHeapMib();
    long before = published(rig);
    rig.provider().behave(Misbehaviour.HANG);
    List<CompletableFuture<Verdict>> waiting = postAll(url, "waiting", WAITING, LONGEST_WHOLE);
    Await.until(
        "all calls to wait", Duration.ofMinutes(1), () -> published(rig) >= before + WAITING);
    double full = weir.jvm().liveHeapMib();
    long held = waiting.stream().filter(call -> !call.isDone()).count();
    rig.provider().behave(Misbehaviour.NONE);
    waiting.forEach(CompletableFuture::join);

    Figures.atLeast(
        "calls of 16,000 units waiting at once, all answered", (double) held, "calls", WAITING);
    Figures.show("  live heap before them", idle, "MiB");
    Figures.atMost("  live heap with them, the pipeline's share included", full, "MiB", 512);
  }

  private List<CompletableFuture<Verdict>> postAll(URI url, String name, int count, int units) {
    return IntStream.range(0, count)
        .mapToObj(i -> Request.of(name + " " + i, "web", Texts.prose(name + " " + i, units)))
        .map(request -> post(url, request).thenApply(verdict -> requireAuto(request, verdict)))
        .toList();
  }

  private CompletableFuture<Verdict> post(URI url, Request request) {
    HttpRequest call =
        HttpRequest.newBuilder(url)
            .header("x-api-key", token)
            .POST(BodyPublishers.ofByteArray(Wire.encode(request)))
            .build();
    return http.sendAsync(call, BodyHandlers.ofByteArray()).thenApply(Main::verdictOf);
  }

  private static Verdict verdictOf(HttpResponse<byte[]> response) {
    if (response.statusCode() != 200) {
      throw new IllegalStateException("the gateway answered " + response.statusCode());
    }
    return Wire.decode(response.body(), Verdict.class);
  }

  private static Verdict requireAuto(Request request, Verdict verdict) {
    if (verdict.decision() != Decision.AUTO || !verdict.covers(request)) {
      throw new IllegalStateException(request.id() + " got " + verdict);
    }
    return verdict;
  }

  private static long published(Rig rig) {
    Map<String, Object> kafka = Map.of("bootstrap.servers", rig.bootstrap());
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(kafka, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor("weir.inbound").stream()
              .map(info -> new TopicPartition(info.topic(), info.partition()))
              .toList();
      return consumer.endOffsets(partitions).values().stream().mapToLong(Long::longValue).sum();
    }
  }
}
