package dev.weir.policy.shell;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the host out of the ways in which commands spell a place on the network. */
final class Addresses {
  private static final Pattern URL =
      Pattern.compile("(?i)(?:[a-z]{2,12}::?)?([a-z][a-z0-9+.-]{1,30}):(?://|/(?=\\w))");
  private static final Pattern REMOTE_PATH =
      Pattern.compile("(?:[^/:@\\s]++@)*+(\\[[^/\\]]++\\]|[^/:@\\s]++):");
  private static final Pattern HOSTED_NAME =
      Pattern.compile("(?i)(?:localhost|[a-z0-9][a-z0-9-]*+\\.[a-z0-9.-]++)(?::\\d++)?/");
  private static final Pattern DRIVE = Pattern.compile("[A-Z]:|[a-z]:\\\\");
  private static final Pattern ESCAPE = Pattern.compile("%([0-7]\\p{XDigit})");
  private static final Set<String> LOCAL_SCHEMES =
      Arguments.names("file fileb git+file unix npipe fd sqlite sqlite3 data vscode about");
  private static final Set<String> STORE_SCHEMES =
      Arguments.names("s3 s3a gs az r2 b2 oss hf cos secret op arn");

  private Addresses() {}

  /** Whether the word is a URL of something on the network. */
  static boolean isUrl(String word) {
    Matcher url = URL.matcher(word);
    return url.lookingAt()
        && url.group().endsWith("//")
        && url.end() < word.length()
        && !isLocal(word);
  }

  static boolean isLocal(String word) {
    Matcher url = URL.matcher(word);
    return url.lookingAt() && LOCAL_SCHEMES.contains(url.group(1).toLowerCase(Locale.ROOT));
  }

  /** The host of {@code user@host:path}, or null for any other word. */
  static @Nullable String hostOfRemotePath(String word) {
    Matcher remote = REMOTE_PATH.matcher(word);
    boolean found = !word.contains("://") && remote.lookingAt();
    return found && !DRIVE.matcher(word).lookingAt() ? remote.group(1) : null;
  }

  /** Whether an image's or a module's name starts with its host, as {@code ghcr.io/a/b} does. */
  static boolean isHostedName(String word) {
    return HOSTED_NAME.matcher(word).lookingAt();
  }

  /** The hosts of a URL, with or without its scheme, or of {@code user@host:port}. */
  static List<String> hostsOf(String address) {
    Matcher url = URL.matcher(address);
    boolean hasScheme = url.lookingAt();
    if (hasScheme && STORE_SCHEMES.contains(url.group(1).toLowerCase(Locale.ROOT))) {
      return List.of();
    }
    String rest = address.substring(hasScheme ? url.end() : 0);
    boolean web = !hasScheme || url.group(1).toLowerCase(Locale.ROOT).startsWith("http");
    rest = web ? rest.replaceFirst("^[/\\\\]+", "") : rest;
    Set<String> hosts = new LinkedHashSet<>();
    // Browsers end the host at a backslash, and curl does not.
    for (String authority : List.of(upTo(rest, "/?#"), upTo(rest, "/?#\\"))) {
      for (String one : authority.substring(authority.lastIndexOf('@') + 1).split(",", -1)) {
        hosts.add(decoded(withoutPort(upTo(one.strip(), "\\; \t\n"))));
      }
    }
    hosts.remove("");
    return List.copyOf(hosts);
  }

  private static String withoutPort(String host) {
    if (host.startsWith("[")) {
      return host.contains("]:") ? host.substring(0, host.indexOf("]:") + 1) : host;
    }
    return host.indexOf(':') == host.lastIndexOf(':') ? upTo(host, ":") : host;
  }

  private static String decoded(String host) {
    return ESCAPE
        .matcher(host)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
  }

  private static String upTo(String text, String ends) {
    int end = 0;
    while (end < text.length() && ends.indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return text.substring(0, end);
  }
}
