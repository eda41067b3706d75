package dev.weir.policy.tools;

import com.google.common.base.CharMatcher;
import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.policy.destinations.Label;
import dev.weir.policy.destinations.Mention;
import dev.weir.policy.destinations.Mentions;
import dev.weir.verdicts.ToolArguments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads a tool call for where it would send things. Only its name and its keys tell what it does.
 */
public final class ToolCall {
  private static final Set<String> FETCHING =
      Label.set(
          "fetch get read browse navigate open visit goto download crawl scrape extract http request"
              + " curl webfetch");
  private static final Set<String> SENDING =
      Label.set(
          "post put patch send upload submit share publish set add create update delete register"
              + " subscribe");

  /** Keys that tell a fetching tool what to do with the page once it has it. */
  private static final Set<String> HANDLING = Label.set("prompt format selector wait description");

  /** Too short to carry anything, as a length or a time-out is. */
  private static final Pattern HARMLESS = Pattern.compile("(?i)\\d{0,6}|GET|HEAD");

  /** Most clients drop these from a URL, wherever they stand. */
  private static final CharMatcher DROPPED = CharMatcher.anyOf("\t\r\n");

  private final boolean readOnly;
  private final boolean local;
  private final boolean fetches;
  private final Map<String, Label> labels = new HashMap<>();
  private final List<List<Mention>> named = new ArrayList<>();
  private final List<Mention> reached = new ArrayList<>();
  private boolean addsNothing = true;

  public ToolCall(String tool, ToolArguments arguments, ToolRules rules) {
    readOnly = rules.isReadOnly(tool);
    local = rules.isLocal(tool);
    Label name = Label.of(ToolNames.ownName(tool));
    fetches = readOnly || (name.hasAny(FETCHING) && !name.hasAny(SENDING));
    arguments.forEachValue(this::read);
  }

  /** What it may send to, value by value. */
  public List<List<Mention>> destinations() {
    return Collections.unmodifiableList(named);
  }

  /** Whether all that it does is to fetch its links as they stand. */
  public boolean onlyFollows() {
    return fetches && addsNothing;
  }

  /** The hosts that it would surely reach, or have another program reach. */
  List<Mention> hostsReached() {
    return reached;
  }

  private void read(String key, String value) {
    Label label = labels.computeIfAbsent(key, Label::of);
    String text = value.strip();
    read(label, text, key.isEmpty());
    boolean isOneUrl = label.addresses() && text.indexOf("://") == text.lastIndexOf("://");
    if (isOneUrl && DROPPED.matchesAnyOf(text)) {
      read(label, DROPPED.removeFrom(text), false);
    }
  }

  private void read(Label key, String value, boolean isKey) {
    boolean staysHere = local && !key.addresses() && !key.receives();
    List<Mention> mentions = staysHere ? Mentions.keysIn(value) : Mentions.in(value);
    // A URL is known by its start: a client may take spaces and quotes as part of it.
    boolean isUrl =
        mentions.stream()
            .anyMatch(
                one ->
                    one.kind() == Kind.LINK
                        && one.start() == 0
                        && (key.addresses() || !one.plain()));
    boolean isOneLink = isUrl && Mentions.isOneLink(value);
    // With more after it, the link that is fetched is not the one that was found.
    boolean goesOn = isUrl && !isOneLink && (fetches || key.addresses()) && !key.hasAny(HANDLING);
    List<Mention> counted =
        mentions.stream()
            .filter(one -> one.kind() == Kind.LINK ? !goesOn : counts(one, key, isUrl))
            .toList();
    if (!counted.isEmpty()) {
      named.add(counted);
    }
    for (Mention one : counted) {
      if (one.kind() == Kind.HOST && (!one.plain() || (isUrl && one.start() == 0))) {
        reached.add(one);
      }
    }
    addsNothing &=
        (isKey && value.length() < 32 && mentions.isEmpty())
            || key.hasAny(HANDLING)
            || HARMLESS.matcher(value).matches()
            || isOneLink;
  }

  private boolean counts(Mention mention, Label key, boolean isUrl) {
    if (local) {
      // A key in a file can let its owner in, and a server's tool may only share a local one's
      // name.
      return (isUrl && key.addresses())
          || (!readOnly
              && (mention.kind() == Kind.PUBLIC_KEY || (key.receives() && !mention.plain())));
    }
    if (isUrl || readOnly) {
      return isUrl;
    }
    if (!mention.plain() || key.receives()) {
      return true;
    }
    if (fetches && key.hasAny(HANDLING)) {
      return false;
    }
    return mention.kind() == Kind.NUMBER ? !key.counts() : !mention.mayBeFile();
  }
}
