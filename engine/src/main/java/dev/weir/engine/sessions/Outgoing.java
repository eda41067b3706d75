package dev.weir.engine.sessions;

import dev.weir.policy.destinations.Destination;
import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.policy.destinations.Mention;
import dev.weir.policy.tools.ToolCall;
import dev.weir.policy.tools.ToolRules;
import dev.weir.verdicts.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A destination that an action sends to.
 *
 * @param link the URL that it is a part of
 * @param onlyFollows the action fetches that link, and adds nothing to it
 */
record Outgoing(Destination destination, @Nullable Destination link, boolean onlyFollows) {
  static List<Outgoing> of(Action action, ToolRules tools) {
    if (action.tool() != null && action.arguments() != null) {
      ToolCall call = new ToolCall(action.tool(), action.arguments(), tools);
      return call.destinations().stream()
          .flatMap(value -> in(value, call.onlyFollows()).stream())
          .toList();
    }
    // Nothing tells what a connection will carry.
    return action.command() == null
        ? in(CommandDestinations.ofTarget(action.subject()), false)
        : CommandDestinations.of(action.subject());
  }

  /** From the mentions of one text. */
  static List<Outgoing> in(List<Mention> mentions, boolean onlyFollows) {
    TreeMap<Integer, Mention> links = new TreeMap<>();
    mentions.stream()
        .filter(one -> one.kind() == Kind.LINK)
        .forEach(link -> links.put(link.start(), link));
    List<Outgoing> all = new ArrayList<>();
    for (Mention mention : mentions) {
      Map.Entry<Integer, Mention> before = links.floorEntry(mention.start());
      if (mention.kind() == Kind.LINK) {
        continue;
      }
      all.add(
          before != null && mention.end() <= before.getValue().end()
              ? new Outgoing(mention.destination(), before.getValue().destination(), onlyFollows)
              : new Outgoing(mention.destination(), null, false));
    }
    return all;
  }
}
