package dev.weir.console;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.AuditRecord.AuditedItem;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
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
    return Wire.decode(Wire.encode(action.arguments()), JsonNode.class).properties().stream()
        .map(field -> new Argument(field.getKey(), textOf(field.getValue())))
        .toList();
  }

  private static String textOf(JsonNode value) {
    return value.isTextual() ? value.asText() : value.toPrettyString();
  }
}
