package dev.weir.client;

import static dev.weir.client.Stage.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.assertj.core.api.SoftAssertions;

/**
 * The cases that every client must pass. A verdict or a decision is sent to a waiting client, and a
 * marked, right one after it, so the client's result shows which of the two it took.
 */
record Vectors(Stage stage, WeirClient weir) {
  private static final String MARK = "the second answer";

  void checkAll(Path file) throws Exception {
    List<String> lines = Files.readAllLines(file);
    assertThat(lines).isNotEmpty();
    SoftAssertions softly = new SoftAssertions();
    for (String line : lines) {
      check(new ObjectMapper().readTree(line), softly);
    }
    softly.assertAll();
  }

  private void check(JsonNode vector, SoftAssertions softly) throws Exception {
    String kind = vector.get("kind").asText();
    String name = kind + ": " + vector.get("name").asText();
    boolean covers = vector.path("covers").asBoolean();
    List<Boolean> accepted = List.of(covers, vector.path("with_token").asBoolean());
    switch (kind) {
      case "digest" ->
          softly
              .assertThat(new Item("web", vector.get("text").asText()).sha256())
              .as(name)
              .isEqualTo(vector.get("sha256").asText());
      case "subject" ->
          softly.assertThat(subject(vector)).as(name).isEqualTo(vector.get("subject").textValue());
      case "verdict" ->
          softly
              .assertThat(List.of(takesVerdict(vector, false), takesVerdict(vector, true)))
              .as(name)
              .isEqualTo(accepted);
      case "decision" ->
          softly
              .assertThat(List.of(takesDecision(vector, false), takesDecision(vector, true)))
              .as(name)
              .isEqualTo(accepted);
      case "verdict_review" ->
          softly
              .assertThat(review(vector).covers(read(vector, "verdict", Verdict.class)))
              .as(name)
              .isEqualTo(covers);
      case "decision_review" ->
          softly
              .assertThat(review(vector).covers(read(vector, "decision", ActionDecision.class)))
              .as(name)
              .isEqualTo(covers);
      case "finding" ->
          softly
              .assertThat(flaggedText(vector))
              .as(name)
              .containsExactly(vector.get("text").asText());
      case "masking" -> checkMasking(vector, name, softly);
      case "removal" -> checkRemoval(vector, name, softly);
      default -> softly.fail("unknown kind: " + name);
    }
  }

  /** Null if the arguments are refused. */
  private static String subject(JsonNode vector) {
    try {
      return Action.ofTool(
              "a-1", null, vector.get("tool").asText(), vector.get("arguments").asText())
          .subject();
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private boolean takesVerdict(JsonNode vector, boolean withToken) throws Exception {
    Request request = Request.parse(Wire.encode(vector.get("request")));
    CompletableFuture<Screened> result = weir.screenAsync(request);
    offer(vector.get("verdict"), withToken, with(Stage.verdict(request, "strict"), "detail", MARK));
    return !MARK.equals(result.join().verdict().detail());
  }

  private boolean takesDecision(JsonNode vector, boolean withToken) throws Exception {
    Action action = Action.parse(Wire.encode(vector.get("action")));
    CompletableFuture<Checked> result = weir.checkAsync(action);
    offer(vector.get("decision"), withToken, with(Stage.decision(action, "deny"), "reason", MARK));
    return !MARK.equals(result.join().decision().reason());
  }

  private void offer(JsonNode first, boolean withToken, Map<String, Object> second) {
    ConsumerRecord<byte[], byte[]> question = stage.next();
    ProducerRecord<byte[], byte[]> tested = stage.answerTo(question, first);
    stage.send(
        withToken ? tested : new ProducerRecord<>(tested.topic(), tested.key(), tested.value()));
    stage.answer(question, second);
  }

  private List<String> flaggedText(JsonNode vector) {
    Request request = Request.of("r-1", "web", vector.get("content").asText());
    CompletableFuture<Screened> result = weir.screenAsync(request);
    Map<String, Object> finding =
        Map.of("item", 0, "start", vector.get("start"), "end", vector.get("end"));
    stage.answer(
        stage.next(), with(Stage.verdict(request, "strict"), "findings", List.of(finding)));
    return result.join().flaggedText();
  }

  /** Every way in which content becomes usable hands over the same masked text. */
  private void checkMasking(JsonNode vector, String name, SoftAssertions softly) throws Exception {
    Request request = Request.parse(Wire.encode(vector.get("request")));
    List<String> masked = List.of(read(vector, "contents", String[].class));
    CompletableFuture<Screened> result = weir.screenAsync(request);
    stage.answer(stage.next(), vector.get("verdict"));
    Screened screened = result.join();
    softly.assertThat(screened.contents()).as(name).isEqualTo(masked);
    softly
        .assertThat(screened.flaggedText())
        .as(name)
        .isEqualTo(List.of(read(vector, "flagged", String[].class)));

    Review approval =
        Wire.decode(Wire.encode(Stage.review(Map.of("id", "r-1"), "approved")), Review.class);
    softly
        .assertThat(
            new Screened(request.items(), screened.verdict().asStrict(), false, approval, null)
                .contents())
        .as(name)
        .isEqualTo(masked);
    ((ObjectNode) vector.get("verdict")).put("decision", "unscreened");
    softly
        .assertThat(
            new Screened(request.items(), read(vector, "verdict", Verdict.class), true, null, null)
                .contents())
        .as(name)
        .isEqualTo(
            masked.stream()
                .map(text -> Verdict.noticeFor(Reason.SCREEN_UNAVAILABLE) + "\n" + text)
                .toList());
  }

  private void checkRemoval(JsonNode vector, String name, SoftAssertions softly) throws Exception {
    CompletableFuture<Screened> result =
        weir.screenAsync(Request.parse(Wire.encode(vector.get("request"))));
    stage.answer(stage.next(), vector.get("verdict"));
    Screened screened = result.join();
    softly
        .assertThat(screened.items())
        .as(name)
        .isEqualTo(List.of(read(vector, "handed", Handover[].class)));
    softly.assertThat(screened.contentOrNotice()).as(name).isEqualTo(vector.get("text").asText());
    softly.assertThat(screened.isUsable()).as(name).isFalse();
    Review denial =
        Wire.decode(Wire.encode(Stage.review(Map.of("id", "r-1"), "denied")), Review.class);
    softly
        .assertThat(screened.reviewed(denial).contentOrNotice())
        .as(name)
        .startsWith(Screened.HELD_NOTICE);
  }

  private static Review review(JsonNode vector) {
    return read(vector, "review", Review.class);
  }

  private static <T> T read(JsonNode vector, String key, Class<T> type) {
    return Wire.decode(Wire.encode(vector.get(key)), type);
  }
}
