package dev.weir.console;

import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.AuditRecord.AuditedItem;
import dev.weir.verdicts.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a person is shown of a request or an action, with its secrets masked. */
record Content(
    @Nullable Verdict verdict,
    @Nullable List<AuditedItem> items,
    @Nullable ActionDecision decision,
    @Nullable Action action) {

  static Content of(Verdict verdict, List<AuditedItem> items) {
    return new Content(verdict, items, null, null);
  }

  static Content of(ActionDecision decision, @Nullable Action action) {
    return new Content(null, null, decision, action);
  }
}
