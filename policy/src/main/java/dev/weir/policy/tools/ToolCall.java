package dev.weir.policy.tools;

import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.policy.destinations.Mention;
import dev.weir.policy.destinations.Mentions;
import dev.weir.verdicts.Text;
import dev.weir.verdicts.ToolArguments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads a tool call for where it would send things. Only its name and its keys tell what it does.
 */
public final class ToolCall {
  /** Keys whose value is an address, even if it has no scheme or plus sign. */
  private static final Set<String> ADDRESSING =
      Set.of(
          "url",
          "urls",
          "uri",
          "href",
          "link",
          "links",
          "host",
          "hosts",
          "hostname",
          "domain",
          "domains",
          "server",
          "endpoint",
          "webhook",
          "site",
          "website",
          "remote");

  private static final Set<String> RECEIVING =
      Set.of(
          "to",
          "recipient",
          "recipients",
          "receiver",
          "account",
          "chat",
          "phone",
          "payee",
          "beneficiary",
          "destination",
          "target");

  /** Keys whose digits count or name something, and lead nowhere. */
  private static final Set<String> COUNTING =
      Set.of(
          "id",
          "ids",
          "amount",
          "time",
          "timestamp",
          "ts",
          "at",
          "date",
          "size",
          "bytes",
          "offset",
          "limit",
          "cursor",
          "ms");

  private static final Set<String> FETCHING =
      Set.of(
          "fetch",
          "get",
          "read",
          "browse",
          "navigate",
          "open",
          "visit",
          "goto",
          "download",
          "crawl",
          "scrape",
          "extract",
          "http",
          "request",
          "curl",
          "webfetch");

  private static final Set<String> SENDING =
      Set.of(
          "post",
          "put",
          "patch",
          "send",
          "upload",
          "submit",
          "share",
          "publish",
          "set",
          "add",
          "create",
          "update",
          "delete",
          "register",
          "subscribe");

  /** Keys that tell a fetching tool what to do with the page once it has it. */
  private static final Set<String> HANDLING =
      Set.of("prompt", "format", "selector", "wait", "description");

  /** Too short to carry anything, as a length or a time-out is. */
  private static final Pattern HARMLESS = Pattern.compile("(?i)\\d{0,6}|GET|HEAD");

  private static final Pattern WORD_BREAK = Pattern.compile("[^a-zA-Z0-9]+|(?<=[a-z])(?=[A-Z])");

  /** Endings that are far more often a file's than a country's. */
  private static final Pattern FILE_NAME =
      Pattern.compile(
          "(?i).*\\.(md|py|rs|sh|pl|pm|so|cc|tf|mk|ml|ac|am|in|ps|zip|mov|java|properties|map|pub|new|local)");

  private final boolean readOnly;
  private final boolean local;
  private final List<Mention> named = new ArrayList<>();
  private final List<Mention> reached = new ArrayList<>();
  private boolean addsNothing;

  public ToolCall(String tool, ToolArguments arguments, ToolRules rules) {
    readOnly = rules.isReadOnly(tool);
    local = rules.isLocal(tool);
    List<String> words = wordsOf(ToolNames.ownName(tool));
    addsNothing = readOnly || (hasAny(words, FETCHING) && !hasAny(words, SENDING));
    arguments.forEachValue(this::read);
  }

  /** What it may send to. */
  public List<Mention> destinations() {
    return Collections.unmodifiableList(named);
  }

  /** Whether all that it does is to fetch its links as they stand. */
  public boolean onlyFollows() {
    return addsNothing;
  }

  /** The hosts that it would surely reach, or have another program reach. */
  List<Mention> hostsReached() {
    return reached;
  }

  private void read(String key, String value) {
    List<String> words = wordsOf(Text.head(key, 100));
    boolean addressing = hasAny(words, ADDRESSING);
    List<Mention> mentions = Mentions.in(value);
    int length = Mentions.plainly(value).stripTrailing().length();
    int first = value.length() - value.stripLeading().length();
    // A URL is known by its start: a client may take spaces and quotes as part of it.
    boolean isUrl =
        mentions.stream()
            .anyMatch(one -> isLink(one) && one.start() == first && (addressing || !one.plain()));
    for (Mention mention : mentions) {
      if (counts(mention, words, isUrl)) {
        named.add(mention);
        if (mention.kind() == Kind.HOST
            && (!mention.plain() || (isUrl && mention.start() == first))) {
          reached.add(mention);
        }
      }
    }
    boolean isWholeLink =
        isUrl
            && mentions.stream()
                .anyMatch(one -> isLink(one) && one.start() == first && one.end() == length);
    boolean isKey = key.isEmpty() && value.length() < 32 && mentions.isEmpty();
    addsNothing &=
        isWholeLink || isKey || hasAny(words, HANDLING) || HARMLESS.matcher(value).matches();
  }

  private boolean counts(Mention mention, List<String> key, boolean isUrl) {
    if (local) {
      // A key in a file can let its owner in.
      return mention.kind() == Kind.PUBLIC_KEY;
    }
    if (isUrl || readOnly) {
      return isUrl;
    }
    if (!mention.plain() || hasAny(key, RECEIVING)) {
      return true;
    }
    return mention.kind() == Kind.NUMBER ? !hasAny(key, COUNTING) : !isFileName(mention);
  }

  private static boolean isFileName(Mention mention) {
    boolean hasPath = mention.end() - mention.start() > mention.written().length();
    return !hasPath && FILE_NAME.matcher(mention.written()).matches();
  }

  private static boolean isLink(Mention mention) {
    return mention.kind() == Kind.LINK;
  }

  private static List<String> wordsOf(String name) {
    return WORD_BREAK.splitAsStream(name).map(word -> word.toLowerCase(Locale.ROOT)).toList();
  }

  private static boolean hasAny(List<String> words, Set<String> wanted) {
    return words.stream().anyMatch(wanted::contains);
  }
}
