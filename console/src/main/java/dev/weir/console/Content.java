package dev.weir.console;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.AuditRecord.AuditedItem;
import dev.weir.verdicts.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a person is shown of a request or an action, with its secrets masked.
 *
 * @param arguments a tool's, as text: a browser's own JSON would round a long account number
 */
record Content(
    @Nullable Verdict verdict,
    @Nullable List<AuditedItem> items,
    @Nullable ActionDecision decision,
    @Nullable Action action,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Argument> arguments,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<AuditRecord.Planted> planted) {

  private static final JsonMapper EXACT =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build();

  /**
   * @param text a string as it is, and any other value as JSON
   */
  record Argument(String name, String text) {}

  static Content of(Verdict verdict, List<AuditedItem> items) {
    return new Content(verdict, items, null, null, List.of(), List.of());
  }

  static Content of(AuditRecord.Judged judged) {
    Action action = judged.action();
    return new Content(
        null, null, judged.decision(), action, argumentsOf(action), judged.planted());
  }

  private static List<Argument> argumentsOf(@Nullable Action action) {
    if (action == null || action.arguments() == null) {
      return List.of();
    }
    try {
      List<Argument> arguments = new ArrayList<>();
      for (var field : EXACT.readTree(action.arguments().json()).properties()) {
        JsonNode value = field.getValue();
        String text =
            value.isTextual()
                ? value.asText()
                : EXACT.writerWithDefaultPrettyPrinter().writeValueAsString(value);
        arguments.add(new Argument(field.getKey(), text));
      }
      return arguments;
    } catch (JsonProcessingException e) {
      return List.of(new Argument("list", action.arguments().json()));
    }
  }
}
