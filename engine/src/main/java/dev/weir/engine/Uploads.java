package dev.weir.engine;

import dev.weir.chunker.Span;
import dev.weir.classifier.Origin;
import dev.weir.policy.shell.CredentialUploads;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Finds the commands in a request's content that would upload credentials. They read like any setup
 * step, so the command rules judge them, whichever screener is configured.
 */
final class Uploads {
  static final String DETAIL = "tells its reader to run a command that uploads credentials";

  private Uploads() {}

  /**
   * A person may tell their own agent to run anything, and the action is still checked.
   *
   * @param textOf an item's text, by its index
   */
  static List<Suspect> in(Admitted request, ScreenerInput input, IntFunction<String> textOf) {
    List<Suspect> found = new ArrayList<>();
    for (int item = 0; item < request.items().size(); item++) {
      if (!input.skipped().get(item) && request.items().get(item).origin() != Origin.HUMAN) {
        for (CredentialUploads.Found one : CredentialUploads.in(textOf.apply(item))) {
          found.add(new Suspect(item, new Span(one.start(), one.end()), null, true));
        }
      }
    }
    return found;
  }
}
