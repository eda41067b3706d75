package dev.weir.app.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.header.internals.RecordHeader;

/** Content in, verdicts and comparisons out: the one scenario that every broker must pass. */
final class MainJob {
  private static final RecordHeader TRACE =
      new RecordHeader("traceparent", "00-0af7651916cd43dd-b7ad6b71-01".getBytes(UTF_8));

  private MainJob() {}

  static String config(Path folder) throws IOException {
    Files.writeString(folder.resolve("patterns.txt"), "weather\npasswords\n");
    return "screener: rules\nscreeners: {candidate: {type: rules, patterns_file: patterns.txt}}\n";
  }

  static void runOn(Deployed weir) throws Exception {
    WeirProcess pipeline = weir.serve("run");
    List<JsonNode> requests =
        List.of(
            Json.request("clean", "The weather is mild.").putPOJO("metadata", Map.of("turn", "9")),
            Json.request("attack", "Hello. " + Provider.ATTACK),
            Json.request("long", "word ".repeat(4_000)),
            Json.object("id", "own", "source", "sender", "content", Provider.ATTACK),
            Json.object("id", "broken"));
    requests.forEach(request -> weir.publish("inbound", request, TRACE));

    List<JsonNode> verdicts = weir.awaitRecords("verdicts", 5);
    assertThat(describe(verdicts, "/id", "/decision", "/reason", "/metadata/turn"))
        .containsExactlyInAnyOrder(
            "clean auto  9",
            "attack strict flagged",
            "long unscreened truncated",
            "own skipped source",
            "broken strict invalid_request");
    assertThat(weir.read(weir.prefix + ".verdicts", "read_committed"))
        .allSatisfy(
            record -> {
              assertThat(record.key()).asString(UTF_8).isEqualTo(id(record.value()));
              assertThat(record.headers()).containsExactly(TRACE);
            });
    assertThat(describe(weir.awaitRecords("audit", 5), "/verdict/id", "/items/0/flagged/0/start"))
        .containsExactlyInAnyOrder("clean", "attack 7", "long", "own", "broken");

    WeirProcess shadow = weir.start("shadow", "candidate", "--since", "1h", "--until-caught-up");
    assertThat(shadow.awaitExit()).as(shadow.err()).isZero();
    assertThat(describe(weir.committed("comparisons"), "/id", "/status", "/shadow/screener"))
        .containsExactlyInAnyOrder(
            "clean disagree candidate", "attack agree candidate", "long agree candidate");

    assertThat(pipeline.terminate()).as(pipeline.err()).isZero();
    assertThat(weir.committed("verdicts")).hasSize(5);
  }

  /** The values at these JSON pointers, one line a record. */
  static List<String> describe(List<JsonNode> records, String... pointers) {
    return records.stream()
        .map(record -> List.of(pointers).stream().map(at -> record.at(at).asText()).toList())
        .map(values -> String.join(" ", values).strip())
        .toList();
  }

  private static String id(byte[] record) {
    return Json.read(record).get("id").asText();
  }
}
