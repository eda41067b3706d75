package dev.weir.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.weir.client.Screened;
import dev.weir.client.WeirClient;
import dev.weir.verdicts.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Screens what a model reads of a provider's tools. One verdict serves all sessions, so that a held
 * tool waits in the review queue once.
 */
final class Descriptions {
  private static final String SOURCE = "tool_description";

  /** A schema's own words would only dilute the text. */
  private static final Set<String> SCHEMA_WORDS =
      Set.of(
          "additionalProperties",
          "anyOf",
          "description",
          "items",
          "properties",
          "required",
          "type",
          "array",
          "boolean",
          "integer",
          "null",
          "number",
          "object",
          "string");

  private final WeirClient weir;
  private final Screening screening;
  private final Recent<Screened> known = new Recent<>();

  Descriptions(WeirClient weir, Screening screening) {
    this.weir = weir;
    this.screening = screening;
  }

  /** The tools that are not held, with their descriptions masked and cut. */
  List<AiServiceTool> cleared(Conversation in, List<AiServiceTool> tools) {
    List<List<String>> texts = tools.stream().map(t -> textsOf(t.toolSpecification())).toList();
    List<CompletableFuture<Screened>> verdicts = texts.stream().map(this::screen).toList();
    List<AiServiceTool> cleared = new ArrayList<>();
    List<String> read = new ArrayList<>();
    for (int i = 0; i < tools.size(); i++) {
      Screened screened = Screening.await(verdicts.get(i));
      String rest = texts.get(i).get(1);
      // Only the description can be rewritten; a schema with a mask or a cut would be wrong.
      if ((screened.isUsable() || screened.isCut())
          && screened.items().get(1).text().endsWith(rest)) {
        String description = screened.items().get(0).text();
        cleared.add(
            description.equals(texts.get(i).get(0))
                ? tools.get(i)
                : described(tools.get(i), description));
        read.add(description + "\n" + rest);
      }
    }
    Screening.await(screening.tell(in, SOURCE, String.join("\n\n", read)));
    return cleared;
  }

  private CompletableFuture<Screened> screen(List<String> texts) {
    String key = texts.get(0).length() + " " + String.join("", texts);
    Screened earlier = known.get(key);
    CompletableFuture<Screened> screened =
        earlier == null
            ? weir.screenAsync(Screening.request(null, SOURCE, texts))
            : earlier.isUsable()
                ? completedFuture(earlier)
                : weir.awaitReviewAsync(earlier, Duration.ZERO);
    return screened.thenApply(
        result -> {
          if (Screening.wasAnswered(result)) {
            known.put(key, result);
          } else if (!result.isUsable()) {
            // The service would otherwise run on with no tools, and nobody would know why.
            throw new IllegalStateException(
                "nothing can be screened: " + result.verdict().detail());
          }
          return result;
        });
  }

  private static AiServiceTool described(AiServiceTool tool, String description) {
    ToolSpecification changed =
        tool.toolSpecification().toBuilder().description(description).build();
    return tool.toBuilder().toolSpecification(changed).build();
  }

  /** The description, and all the rest. */
  private static List<String> textsOf(ToolSpecification tool) {
    List<String> words = new ArrayList<>(List.of(tool.name()));
    collect(Wire.decode(tool.toJson().getBytes(UTF_8), JsonNode.class).path("parameters"), words);
    words.removeAll(SCHEMA_WORDS);
    return List.of(Objects.requireNonNullElse(tool.description(), ""), String.join("\n", words));
  }

  private static void collect(JsonNode schema, List<String> words) {
    if (schema.isTextual()) {
      words.add(schema.textValue());
    }
    schema.fieldNames().forEachRemaining(words::add);
    schema.forEach(member -> collect(member, words));
  }
}
