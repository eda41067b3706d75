package dev.weir.bench.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.bench.rig.Await;
import dev.weir.bench.rig.Child;
import dev.weir.bench.rig.Expected;
import dev.weir.bench.rig.Figures;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Samples;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.rig.Texts;
import dev.weir.bench.rig.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Sends requests through the pipeline and a shadow, starts a console with no index, and times the
 * calls that each of its pages makes. One request in twenty is held.
 */
@Command(name = "console")
public final class Main {
  private static final int VISITS = 20;
  private static final int LABELS = 1_000;

  @Option(names = "--requests", description = "Requests to index. Default: 100000.")
  private int requests = 100_000;

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(CommandLine.populateCommand(new Main(), args)::run);
  }

  private void run(Rig rig) throws Exception {
    try (Trial trial = new Trial(rig, "console")) {
      trial.load().backlog(requests);
      Child pipeline = trial.serve(new Settings("type: rules", "", "-Xmx512m"));
      String config = "--config=" + config(rig);
      Child shadow = rig.weir("shadow", "-Xmx512m", "shadow", "candidate", "--since=1h", config);
      trial.drain(pipeline);

      long start = System.nanoTime();
      Child console = rig.weir("console", "-Xmx256m", "console", config);
      Visitor visitor = Visitor.of(console.awaitReady());
      Await.until(
          "every comparison",
          Duration.ofMinutes(10),
          () -> {
            shadow.requireAlive();
            Await.millis(1_000);
            return visitor.get("comparison").at("/pairs/0/requests").asInt() == requests;
          });
      Figures.show(
          "start to a full index, with the shadow still at work", Await.secondsSince(start), "s");
      shadow.kill();

      pages(visitor);
      Samples held = Samples.of(VISITS, i -> hold(trial, visitor));
      Figures.atMost(
          "from publishing to the queue, slowest of 20", held.millisAt(100), "ms", 2_000);
      console.kill();
    }
  }

  private void pages(Visitor visitor) {
    JsonNode queue = visitor.get("queue");
    if (queue.path("waiting").asInt() != (requests + 19) / 20) {
      throw new IllegalStateException("the queue holds " + queue.path("waiting"));
    }
    List<String> ids = queue.findValuesAsText("id");
    List<String> keys = queue.findValuesAsText("key");
    String listing =
        "comparison/requests?pair=" + visitor.get("comparison").at("/chosen/pair").asText();
    List<Map<String, String>> labels =
        visitor.get(listing + "&show=sample&limit=" + LABELS).findValuesAsText("request").stream()
            .map(key -> Map.of("key", key, "label", "benign"))
            .toList();
    visitor.post("labels", Map.of("labels", labels));

    show("overview", Samples.of(VISITS, i -> visitor.get("overview?since=7d")));
    show(
        "review queue, with one request's content",
        Samples.of(
            VISITS,
            i -> {
              visitor.get("queue");
              visitor.get(
                  "hold?id=" + ids.get(i % ids.size()) + "&key=" + keys.get(i % ids.size()));
            }));
    show("comparison", Samples.of(VISITS, i -> visitor.get("comparison")));
    show("disagreements", Samples.of(VISITS, i -> visitor.get(listing + "&limit=50")));
    show("history", Samples.of(VISITS, i -> visitor.get("history?id=" + ids.get(i % ids.size()))));
  }

  private static void show(String page, Samples samples) {
    Figures.show(page + ", p50", samples.millisAt(50), "ms");
    Figures.atMost("  slowest of " + VISITS, samples.millisAt(100), "ms", 300);
  }

  private static void hold(Trial trial, Visitor visitor) {
    String id = trial.load().nextId(Expected.FLAGGED);
    trial.load().request(id, Texts.prose(id, 200) + Texts.ATTACK);
    Await.until(
        id + " in the queue",
        Duration.ofMinutes(1),
        () -> visitor.get("queue?limit=5").findValuesAsText("id").contains(id));
  }

  /** The candidate flags an ordinary phrase, so that the two often disagree. */
  private static Path config(Rig rig) throws IOException {
    Files.writeString(rig.folder().resolve("patterns.txt"), "river mill\n");
    return Files.writeString(
        rig.folder().resolve("analyst.yaml"),
        """
        kafka: {bootstrap.servers: "%s", state.dir: "%s"}
        topic_prefix: console
        http: {port: 0}
        screener: rules
        screeners: {candidate: {type: rules, patterns_file: patterns.txt}}
        """
            .formatted(rig.bootstrap(), rig.folder().resolve("shadow-state")));
  }
}
