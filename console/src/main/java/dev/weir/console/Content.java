package dev.weir.console;

import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.AuditRecord.AuditedItem;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Verdict;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a person is shown of a request or an action, with its secrets masked.
 *
 * @param altered the indexes of the items that were not sent as they read here
 */
record Content(
    @Nullable Verdict verdict,
    @Nullable List<AuditedItem> items,
    @Nullable List<Integer> altered,
    @Nullable ActionDecision decision,
    @Nullable Action action) {

  static Content of(Verdict verdict, List<AuditedItem> items) {
    List<Integer> altered =
        IntStream.range(0, items.size())
            .filter(i -> !digest(items.get(i)).equals(verdict.items().get(i).sha256()))
            .boxed()
            .toList();
    return new Content(verdict, items, altered, null, null);
  }

  static Content of(ActionDecision decision, @Nullable Action action) {
    return new Content(null, null, null, decision, action);
  }

  private static String digest(AuditedItem item) {
    return new Item(item.source(), item.content()).sha256();
  }
}
