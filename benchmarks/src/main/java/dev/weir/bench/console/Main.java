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
import dev.weir.verdicts.Topics;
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
 * Fills the topics, starts a console with no index, and times the calls that each of its screens
 * makes before it is whole.
 */
@Command(name = "console")
public final class Main {
  private static final int VISITS = 10;
  private static final int LABELS = 1_000;

  /** The filter that costs the most, since it is tested on every row and keeps them all. */
  private static final String MOST_SOURCES = "source=tool_result:*";

  @Option(names = "--requests", description = "Requests to index. Default: 100000.")
  private int requests = 100_000;

  private Main() {}

  public static void main(String[] args) throws IOException {
    Rig.main(CommandLine.populateCommand(new Main(), args)::run);
  }

  private void run(Rig rig) throws Exception {
    try (Trial trial = new Trial(rig, "console")) {
      trial.serve(new Settings("type: rules", "", "-Xmx512m " + Rig.QUICK_JVM));
      try (Records records = new Records(rig.bootstrap(), new Topics(trial.prefix()))) {
        records.write(requests);
      }

      long start = System.nanoTime();
      Child console = rig.weir("console", "-Xmx256m", "console", "--config=" + config(rig));
      Visitor visitor = Visitor.of(console.awaitReady());
      Await.until(
          "a full index",
          Duration.ofMinutes(10),
          () -> {
            Await.millis(250);
            return visitor.get("health").toString().contains("\"up to date\"");
          });
      String pair = "pair=" + visitor.get("comparison/pairs").at("/pairs/0/pair").asText();
      Await.until(
          "every comparison",
          Duration.ofMinutes(1),
          () -> visitor.get("comparison?" + pair).path("requests").asInt() == requests);
      Figures.show("start to a full index", Await.secondsSince(start), "s");

      Screens screens = new Screens(visitor, console);
      reviewing(visitor, screens);
      comparing(visitor, screens, pair);
      Samples held = Samples.of(VISITS, i -> hold(trial, visitor));
      Figures.atMost(
          "from publishing to the queue, slowest of " + VISITS, held.millisAt(100), "ms", 2_000);
      console.kill();
    }
  }

  private void reviewing(Visitor visitor, Screens screens) {
    JsonNode queue = visitor.get("queue?fresh=true&limit=1000");
    if (queue.path("waiting").asInt() != (requests + 19) / 20 - (requests + 999) / 1_000) {
      throw new IllegalStateException("the queue holds " + queue.path("waiting"));
    }
    JsonNode deep = queue.path("holds").get(queue.path("holds").size() - 1);
    String id = "id=" + deep.path("id").asText();
    String key = deep.path("key").asText();
    String older = visitor.get("recent?limit=1000").path("next").asText();
    String hold = "hold?" + id + "&key=" + key;

    screens.time("overview", "overview?since=7d", "health");
    screens.time("overview, narrowed", "overview?since=7d&" + MOST_SOURCES, "health");
    screens.time("queue", "queue?limit=50", hold);
    screens.time("queue, 1,000 down", "queue?limit=50&around=" + key + "&" + MOST_SOURCES, hold);
    screens.time("cuts", "queue?limit=50&cuts=true", hold);
    screens.time("grants", "grants");
    screens.time("ended grants", "grants/ended");
    screens.time("history", "recent?limit=50&after=" + older);
    screens.time("history, of a source with nothing", "recent?limit=50&source=none");
    screens.time("one id's history", "history?" + id);
    screens.time(
        "try it", () -> visitor.post("try", Map.of("content", "Rain. " + System.nanoTime())));
  }

  private static void comparing(Visitor visitor, Screens screens, String pair) {
    String list = "comparison/requests?" + pair + "&show=";
    JsonNode sample = visitor.get(list + "sample&limit=" + LABELS).path("requests");
    List<Map<String, String>> labels =
        sample.findValuesAsText("request").stream()
            .map(key -> Map.of("key", key, "label", key.endsWith("0") ? "injection" : "benign"))
            .toList();
    visitor.post("labels", Map.of("labels", labels));
    JsonNode one = sample.at("/0/comparison");
    String content =
        "content?id=" + one.path("id").asText() + "&key=" + one.path("request").asText();

    screens.time("comparison", "comparison/pairs", "comparison?" + pair);
    screens.time(
        "comparison, narrowed, with two thresholds",
        "comparison/pairs",
        "comparison?shadow_threshold=0.99&authoritative_threshold=0.5&"
            + pair
            + "&"
            + MOST_SOURCES);
    for (String show : List.of("disagreements", "sample", "labelled", "unavailable")) {
      screens.time(show, "comparison/pairs", list + show + "&limit=50", content);
    }
  }

  private record Screens(Visitor visitor, Child console) {
    void time(String screen, String... calls) {
      time(screen, () -> List.of(calls).forEach(visitor::get));
    }

    void time(String screen, Runnable load) {
      Duration before = console.cpu();
      Samples samples = Samples.of(VISITS, i -> load.run());
      double cpu = (double) console.cpu().minus(before).toMillis() / VISITS;
      Figures.show(screen + ", p50", samples.millisAt(50), "ms");
      Figures.show("  the console's processor time, compiling included", cpu, "ms");
      Figures.atMost("  slowest of " + VISITS, samples.millisAt(100), "ms", 500);
    }
  }

  private static void hold(Trial trial, Visitor visitor) {
    String id = trial.load().nextId(Expected.FLAGGED);
    trial.load().request(id, Texts.prose(id, 200) + Texts.ATTACK);
    Await.until(
        id + " in the queue",
        Duration.ofMinutes(1),
        () -> visitor.get("queue?limit=5").findValuesAsText("id").contains(id));
  }

  private static Path config(Rig rig) throws IOException {
    return Files.writeString(
        rig.folder().resolve("console.yaml"),
        """
        kafka: {bootstrap.servers: "%s"}
        topic_prefix: console
        http: {port: 0}
        screener: rules
        """
            .formatted(rig.bootstrap()));
  }
}
