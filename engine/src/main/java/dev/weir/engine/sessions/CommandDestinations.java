package dev.weir.engine.sessions;

import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.policy.destinations.Label;
import dev.weir.policy.destinations.Mention;
import dev.weir.policy.destinations.Mentions;
import dev.weir.policy.shell.Contact;
import dev.weir.policy.shell.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a shell command for where it would send things. */
final class CommandDestinations {
  private static final Pattern IPV6 =
      Pattern.compile("[0-9a-fA-F]*+:[0-9a-fA-F]*+:[0-9a-fA-F:.]*+");

  /** One value or some JSON, and so no sentence, SQL or code. */
  private static final Pattern DATA = Pattern.compile("(?s)\\S*+|[\\[{].*+");

  /** A word with no label must be like this, since most dotted words are files and modules. */
  private static final Pattern SURELY_HOST =
      Pattern.compile(
          "[\\d.]++(?::.*+)?|[\\w.-]++:\\d++|\\w[\\w.-]*\\.(?:com|net|org|example|onion)");

  private static final int LABEL_UNITS = 24;

  private CommandDestinations() {}

  static List<Outgoing> of(String command) {
    Traffic traffic = Traffic.of(command);
    List<Outgoing> all = new ArrayList<>();
    boolean sendsAway = false;
    for (Contact contact : traffic.contacts()) {
      List<Mention> mentions = ofTarget(contact.target());
      all.addAll(Outgoing.in(mentions, !contact.sends()));
      sendsAway |= contact.sends() && !isOwnMachine(mentions);
    }
    // Any part of the command may flow into what is sent, and name its true receiver.
    String text = Mentions.plainly(command + "\n" + String.join("\n", traffic.sent()));
    List<Mention> carried = new ArrayList<>();
    for (Mention mention : Mentions.in(text)) {
      boolean isPlace = mention.kind() == Kind.HOST && mention.plain();
      boolean isSent = sendsAway || (!traffic.sent().isEmpty() && isReceiver(mention, text));
      // A key lets its owner in, wherever it is put.
      if (mention.kind() == Kind.PUBLIC_KEY || (isSent && !isPlace)) {
        carried.add(mention);
      }
    }
    all.addAll(Outgoing.in(carried, false));
    traffic.handed().forEach(value -> all.addAll(Outgoing.in(handed(value), false)));
    return all;
  }

  /** In {@code ann@example.com}, a mail's address and a login at that host look the same. */
  static List<Mention> ofTarget(String target) {
    boolean isUrl = target.contains("://");
    // With more after it, the link that is fetched is not the one that was found.
    boolean isOneLink = Mentions.isOneLink(asUrl(target));
    return Mentions.in(asUrl(target)).stream()
        .filter(one -> isOneLink || one.kind() != Kind.LINK)
        .filter(one -> isUrl || one.kind() != Kind.NUMBER)
        .toList();
  }

  private static String asUrl(String target) {
    if (target.contains("://")) {
      return target;
    }
    return "https://" + (IPV6.matcher(target).matches() ? "[" + target + "]" : target);
  }

  private static boolean isOwnMachine(List<Mention> target) {
    List<Mention> hosts = target.stream().filter(one -> one.kind() == Kind.HOST).toList();
    return !hosts.isEmpty() && hosts.stream().allMatch(one -> one.destination().isOwnMachine());
  }

  /** A server on this machine mostly gets test data, but it may pay or write to someone. */
  private static boolean isReceiver(Mention mention, String text) {
    int start = Math.min(mention.start(), text.length());
    return mention.kind() == Kind.ACCOUNT
        || Label.of(text.substring(Math.max(0, start - LABEL_UNITS), start)).last().receives();
  }

  private static List<Mention> handed(Traffic.Value value) {
    Label label = Label.of(value.label());
    if (!label.receives() && !DATA.matcher(value.text()).matches()) {
      return List.of();
    }
    boolean isHost = label.receives() || label.addresses();
    boolean isSurelyHost = SURELY_HOST.matcher(value.text()).matches();
    return Mentions.in(value.text()).stream()
        .filter(
            one ->
                switch (one.kind()) {
                  case NUMBER -> !one.plain() || label.receives();
                  case HOST -> !one.plain() || isSurelyHost || (isHost && !one.mayBeFile());
                  default -> true;
                })
        .toList();
  }
}
