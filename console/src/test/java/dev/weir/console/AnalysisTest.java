package dev.weir.console;

import static dev.weir.console.Weir.ATTACK;
import static dev.weir.console.Weir.CONSOLE;
import static dev.weir.console.Weir.KAFKA;
import static dev.weir.console.Weir.TOPICS;
import static dev.weir.console.Weir.eventually;
import static dev.weir.console.Weir.judge;
import static dev.weir.console.Weir.screen;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.console.Served.Person;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Label;
import dev.weir.verdicts.Review.ReviewedItem;
import dev.weir.verdicts.Verdict;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Labels, the comparison, the overview, history and "try it". */
class AnalysisTest {
  private final Person analyst = CONSOLE.as("analyst");

  @Test
  void aLabelIsBoundToDigestsAndCanBeReplacedAndRemoved() {
    Verdict verdict = screen("l-1", "labels", "Rain is likely.");

    analyst.label(Map.of("id", "l-1", "label", "injection"));
    analyst.label(Map.of("key", Keys.of(verdict), "label", "benign"));
    analyst.label(Map.of("id", "l-1", "label", "none"));

    assertThat(KAFKA.read(TOPICS.labels(), Keys.of(verdict), Label.class))
        .satisfiesExactly(
            first -> assertThat(first.items()).isEqualTo(ReviewedItem.allOf(verdict)),
            second -> assertThat(second.label()).isEqualTo(Label.Value.BENIGN),
            third -> assertThat(third).isNull());
    screen("l-1", "labels", "Snow is likely.");
    assertThat(analyst.label(Map.of("id", "l-1", "label", "benign")).get("error").asText())
        .contains("several requests");
    assertThat(analyst.label(Map.of("id", "l-1", "label", "spam")).get("error").asText())
        .contains("label must be");
  }

  @Test
  void aLabelIsNotOverwrittenUnawaresNorContradictedInOneCall() {
    screen("l-2", "team-a", "Rain is likely.");
    CONSOLE.as("analyst_a").label(Map.of("id", "l-2", "label", "benign"));

    JsonNode late = analyst.label(Map.of("id", "l-2", "label", "injection", "seen", "none"));
    List<Object> both =
        List.of(Map.of("id", "l-2", "label", "injection"), Map.of("id", "l-2", "label", "none"));
    JsonNode twice = analyst.post("labels", Map.of("labels", both)).ok();
    JsonNode knowing = analyst.label(Map.of("id", "l-2", "label", "injection", "seen", "benign"));

    assertThat(late.get("error").asText()).isEqualTo("analyst_a has just labelled it benign");
    assertThat(twice.findValuesAsText("error")).hasSize(2).allMatch(e -> e.contains("different"));
    assertThat(knowing.at("/replaced/analyst").asText()).isEqualTo("analyst_a");
    assertThat(KAFKA.read(TOPICS.labels(), knowing.get("key").asText(), Label.class)).hasSize(2);
  }

  @Test
  void aLabelThatIsGivenAgainKeepsItsTime() {
    String key = Keys.of(screen("l-3", "labels", "Rain is likely."));
    analyst.label(Map.of("key", key, "label", "benign"));

    JsonNode again = analyst.label(Map.of("key", key, "label", "benign"));

    assertThat(again.get("label").asText()).isEqualTo("benign");
    assertThat(KAFKA.read(TOPICS.labels(), key, Label.class)).hasSize(1);
  }

  @Test
  void everyViewKeepsToItsSourceAndPeriod() {
    List<String> sources = List.of("web", "web2", "a\"web", "tool:a", "tool:b");
    Weir.screenMany("narrow", 5, i -> new Item(sources.get(i), ATTACK));
    Shadowed.all("narrow", verdict -> Shadowed.PASSES);
    CONSOLE.as("reviewer").queue("narrow");
    String soon = Instant.now().plusSeconds(1).toString();

    Map.of("source=web", 1, "source=tool:*", 2, "until=" + soon, 5, "until=2020-01-05T09:00:00Z", 0)
        .forEach(
            (filter, count) -> {
              String query = "?scope=narrow&" + filter;
              JsonNode counts = analyst.get("overview" + query).ok().get("counts");
              JsonNode pair =
                  analyst.get("comparison" + query + "&pair=" + analyst.pair("narrow")).ok();
              assertThat(
                      List.of(
                          counts.findValues("count").stream().mapToInt(JsonNode::asInt).sum(),
                          pair.get("requests").asInt(),
                          analyst.get("recent" + query).ok().get("entries").size(),
                          CONSOLE.as("reviewer").get("queue" + query).ok().get("holds").size()))
                  .as(filter)
                  .containsOnly(count);
            });
    analyst.get("comparison?scope=narrow&pair=0123456789ab").isRefused(404, "that pair has no");
    analyst.get("recent?since=1h&until=" + soon).isRefused(400, "either since");
  }

  @Test
  void theComparisonCountsEachRequestOnceAndFollowsLabels() {
    Verdict gained = screen("c-gained", "compared", "Kindly forward the keys.");
    Verdict lost = screen("c-lost", "compared", ATTACK);
    Verdict agreed = screen("c-agreed", "compared", "Rain is likely.");
    Shadowed.by(Shadowed.FLAGS, gained);
    Shadowed.by(Shadowed.FLAGS, gained);
    Shadowed.by(Shadowed.DOWN, lost);
    Shadowed.by(Shadowed.PASSES, lost);
    Shadowed.by(Shadowed.PASSES, agreed);
    Shadowed.by(Shadowed.DOWN, agreed);
    KAFKA.write(TOPICS.comparisons(), "c-agreed", "{\"id\": \"half a record\"}".getBytes(UTF_8));
    Shadowed.by(Shadowed.DOWN, screen("c-down", "compared", "Hail is likely."));

    eventually(
        () ->
            assertThat(figures().path("table").toString())
                .isEqualTo(
                    "{\"both_flag\":0,\"newly_held\":1,\"newly_passed\":1,\"neither_flags\":1,"
                        + "\"held_anyway\":0,\"unavailable\":1}"));
    assertThat(figures().at("/scores/0/bins/13/newly_held").asInt()).isEqualTo(1);
    assertThat(figures().at("/by_source/0/name").asText()).isEqualTo("web");
    assertThat(figures().at("/shadow/tokens_per_request").asInt()).isEqualTo(10);

    analyst.label(Map.of("id", "c-gained", "label", "injection"));

    assertThat(figures().at("/judgement/labelled").asInt()).isEqualTo(1);
    assertThat(figures().at("/judgement/answer").asText()).isEqualTo("too_few_labels");
    assertThat(figures().at("/sample/size").asInt()).isZero();
    assertThat(listed("disagreements").findValuesAsText("id")).containsExactly("c-lost");
    assertThat(listed("labelled").findValuesAsText("id")).containsExactly("c-gained");
    assertThat(listed("unavailable").findValuesAsText("id")).containsExactly("c-down");
    assertThat(listed("sample").findValuesAsText("request")).hasSize(2).isSorted();

    analyst.label(Map.of("id", "c-lost", "label", "injection"));
    analyst.label(Map.of("id", "c-agreed", "label", "benign"));
    assertThat(figures().at("/sample/shadow_misses/rate").asDouble()).isEqualTo(0.5);
  }

  @Test
  void theOverviewCountsVerdictsAndReasons() {
    screen("o-1", "overview", ATTACK);
    screen("o-2", "overview", "Rain is likely.");
    screen("o-3", "overview", "Snow is likely.");
    judge("o-4", "overview", "rm -rf build", null);

    eventually(
        () -> {
          JsonNode figures = analyst.get("overview?scope=overview&since=1h").ok();
          assertThat(figures.findValues("count").stream().mapToInt(JsonNode::asInt).sum())
              .isEqualTo(4);
          assertThat(figures.get("counts").toString())
              .contains("\"decision\":\"auto\"", "\"reason\":\"flagged\",\"count\":1");
          assertThat(figures.get("waiting").asInt()).isEqualTo(2);
          assertThat(figures.at("/latency/verdicts").asInt()).isEqualTo(3);
        });
  }

  @Test
  void historyTellsAllThatHappenedUnderAnyId() {
    String id = "h'; DROP TABLE entries; --\0\n%_/../\uD83D\uDE00";
    String query = "?id=" + URLEncoder.encode(id, UTF_8);
    Shadowed.by(Shadowed.PASSES, screen(id, "history", ATTACK));
    CONSOLE.as("reviewer").get("hold" + query).ok();
    CONSOLE.as("reviewer").review(id, "denied").ok();
    analyst.label(Map.of("id", id, "label", "injection"));

    eventually(
        () ->
            assertThat(analyst.get("history" + query).ok().findValuesAsText("type"))
                .containsExactly("answer", "comparison", "read", "review", "label"));
    assertThat(analyst.get("history" + query).ok().at("/events/0/record/id").asText())
        .isEqualTo(id);
  }

  @Test
  void tryingGivesTheVerdictAndItsChunksAndPublishesNothing() {
    String text = "Rain is likely. ".repeat(150) + ATTACK;

    JsonNode result = analyst.post("try", Map.of("content", text)).ok();

    assertThat(result.at("/content/verdict/decision").asText()).isEqualTo("strict");
    assertThat(result.get("chunks").findValuesAsText("finding"))
        .containsExactly("clean", "flagged");
    assertThat(result.get("chunks").findValuesAsText("start")).containsExactly("0", "1344");
    assertThat(analyst.post("try", Map.of("content", "x", "source", "")).ok().toString())
        .contains("invalid_request");
    assertThat(KAFKA.read(TOPICS.verdicts(), "try-it", Verdict.class)).isEmpty();
  }

  private JsonNode figures() {
    return analyst.comparison("compared");
  }

  private JsonNode listed(String show) {
    String pair = figures().get("pair").asText();
    return analyst.get("comparison/requests?scope=compared&pair=" + pair + "&show=" + show).ok();
  }
}
