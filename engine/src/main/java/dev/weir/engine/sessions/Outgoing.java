package dev.weir.engine.sessions;

import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.policy.destinations.Mention;
import dev.weir.policy.destinations.Mentions;
import dev.weir.policy.shell.Contact;
import dev.weir.policy.tools.ToolCall;
import dev.weir.policy.tools.ToolRules;
import dev.weir.verdicts.Action;
import java.util.ArrayList;
import java.util.List;

/**
 * The destinations that an action sends to.
 *
 * @param onlyFollows it fetches links, and adds nothing to them
 */
record Outgoing(List<Mention> mentions, boolean onlyFollows) {
  static Outgoing of(Action action, ToolRules tools) {
    if (action.tool() != null && action.arguments() != null) {
      ToolCall call = new ToolCall(action.tool(), action.arguments(), tools);
      return new Outgoing(call.destinations(), call.onlyFollows());
    }
    // Nothing tells what a connection will carry.
    return action.command() == null
        ? new Outgoing(ofTarget(action.subject()), false)
        : ofCommand(action.subject());
  }

  private static Outgoing ofCommand(String command) {
    List<Contact> contacts = Contact.in(command);
    boolean sends = contacts.stream().anyMatch(Contact::sends);
    List<Mention> mentions = new ArrayList<>();
    contacts.forEach(contact -> mentions.addAll(ofTarget(contact.target())));
    boolean onlyFollows = !sends;
    // What is sent may name its true receiver, as a payment does. A key lets its owner in.
    for (Mention mention : Mentions.in(command)) {
      boolean isPlace =
          mention.kind() == Kind.LINK || (mention.kind() == Kind.HOST && mention.plain());
      if (mention.kind() == Kind.PUBLIC_KEY || (sends && !isPlace)) {
        mentions.add(mention);
        onlyFollows = false;
      }
    }
    return new Outgoing(mentions, onlyFollows);
  }

  /** In {@code ann@example.com}, a mail's address and a login at that host look the same. */
  private static List<Mention> ofTarget(String target) {
    if (target.contains("://")) {
      return Mentions.in(target);
    }
    boolean isIpv6 = target.matches("[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*");
    List<Mention> mentions =
        new ArrayList<>(Mentions.in("https://" + (isIpv6 ? "[" + target + "]" : target)));
    mentions.removeIf(one -> one.kind() == Kind.NUMBER);
    return mentions;
  }
}
