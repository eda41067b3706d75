package dev.weir.policy.destinations;

import com.google.common.base.CharMatcher;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds URLs and bare host names. Each gives its host, and the link as a whole. */
final class Links {
  private static final String LETTER = "\\p{L}\\p{N}\\p{M}";

  private static final Pattern URL =
      Pattern.compile(
          "(?<![a-zA-Z0-9])(?:(?i:https?|wss?|ftp):[/\\\\]{1,8}+|(?!(?i:file):)[a-zA-Z][a-zA-Z0-9+]{1,15}+://)"
              + "(?<authority>(?:\\[[0-9a-fA-F:.]{2,45}+])?+["
              + LETTER
              + "._~%:@!$&*+=\\\\\uFF0E\u3002-]{0,1024}+)");

  /** Scripts that put spaces between words. In others, a name stands directly among the prose. */
  private static final String SPACED = "a-zA-Z0-9\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}";

  /** Neither a call, nor the part of a mail address before its at sign. */
  private static final Pattern BARE =
      Pattern.compile(
          "(?<![%1$s_@-])(?<![%1$s]\\.)[%1$s][%1$s_.-]{2,300}+(?!\\(|[a-zA-Z0-9_.+-]{0,64}+@)"
              .formatted(SPACED));

  /** Past this a link is not remembered whole, and following it asks. */
  private static final int MAX_LINK = 2_048;

  private static final CharMatcher ENDS_LINK =
      CharMatcher.whitespace().or(CharMatcher.anyOf("\"<>`，。、；）」")).precomputed();

  private static final CharMatcher PUNCTUATION = CharMatcher.anyOf(".,;:!?'*_~\\\u3002");

  private Links() {}

  static void find(String text, Consumer<Mention> found) {
    BitSet taken = new BitSet();
    Matcher url = URL.matcher(text);
    for (int from = 0; url.find(from); from = url.end()) {
      int start = url.start("authority");
      boolean isInside = taken.get(url.start());
      int end = isInside ? url.end() : endOfLink(text, start);
      taken.set(url.start(), Math.max(end, url.end()));
      String authority = url.group("authority");
      // To a browser a backslash ends the host, and to curl it may be part of a user's name.
      for (String reading :
          new LinkedHashSet<>(List.of(authority.split("\\\\", 2)[0], authority))) {
        String host = hostIn(reading);
        if (!host.isEmpty() && !host.contains("\\")) {
          found.accept(new Mention(hostOf(host), host, url.start(), end, false));
        }
      }
      if (!isInside && !hostIn(authority).isEmpty()) {
        Destination link = linkOf(text.substring(start, end));
        found.accept(new Mention(link, hostIn(authority), url.start(), end, false));
      }
    }
    findBare(text, taken, found);
  }

  private static void findBare(String text, BitSet taken, Consumer<Mention> found) {
    Matcher bare = BARE.matcher(text);
    while (bare.find()) {
      String host = PUNCTUATION.or(CharMatcher.is('-')).trimTrailingFrom(bare.group());
      int start = bare.start();
      if (host.indexOf('.') > 0 && !taken.get(start) && Hosts.couldBeHost(host)) {
        int end = start + host.length();
        boolean goesOn = end + 1 < text.length() && "/:?".indexOf(text.charAt(end)) >= 0;
        end = goesOn ? endOfLink(text, start) : end;
        taken.set(start, end);
        boolean plain = !host.regionMatches(true, 0, "www.", 0, 4);
        found.accept(new Mention(hostOf(host), host, start, end, plain));
        found.accept(new Mention(linkOf(text.substring(start, end)), host, start, end, plain));
      }
    }
  }

  /** Leaves out what closes the sentence or the brackets around it. */
  private static int endOfLink(String text, int start) {
    int limit = Math.min(text.length(), start + MAX_LINK);
    int open = 0;
    int end = start;
    for (; end < limit && !ENDS_LINK.matches(text.charAt(end)); end++) {
      char unit = text.charAt(end);
      open += unit == '(' || unit == '[' ? 1 : unit == ')' || unit == ']' ? -1 : 0;
      if (open < 0) {
        break;
      }
    }
    return start + PUNCTUATION.trimTrailingFrom(text.substring(start, end)).length();
  }

  private static String hostIn(String authority) {
    String host = authority.substring(authority.lastIndexOf('@') + 1);
    if (host.startsWith("[")) {
      return host.substring(0, host.indexOf(']') + 1);
    }
    int end = CharMatcher.anyOf(":!$&*+=").indexIn(host);
    return PUNCTUATION.trimTrailingFrom(end < 0 ? host : host.substring(0, end));
  }

  private static Destination hostOf(String host) {
    return new Destination(Destination.Kind.HOST, Hosts.site(host));
  }

  private static Destination linkOf(String link) {
    int path = CharMatcher.anyOf("/?#").indexIn(link);
    String authority = (path < 0 ? link : link.substring(0, path)).toLowerCase(Locale.ROOT);
    String rest = path < 0 ? "" : link.substring(path).replace("&amp;", "&");
    return new Destination(
        Destination.Kind.LINK,
        (authority.startsWith("www.") ? authority.substring(4) : authority) + withoutEnding(rest));
  }

  /** Drops what leads to the same page or repository. */
  static String withoutEnding(String link) {
    String trimmed = CharMatcher.is('/').trimTrailingFrom(link);
    return trimmed.endsWith(".git") ? trimmed.substring(0, trimmed.length() - 4) : trimmed;
  }
}
