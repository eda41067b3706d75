package dev.weir.policy.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites text so that its destinations stand as their reader would take them. No pattern starts
 * with a word boundary, for which Java walks back over every accent before it.
 */
final class Spellings {
  private record Rewrite(Pattern pattern, String replacement) {
    Rewrite(String pattern, String replacement) {
      this(Pattern.compile(pattern), replacement);
    }
  }

  private static final Pattern ESCAPES = Pattern.compile("(?:%[0-9a-fA-F]{2}){1,64}+");

  /** Short, since normalizing a long run of accents takes the square of its length. */
  private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\x00-\\x7F]{1,32}+");

  /** The last two are ligatures that would each grow into a phrase. */
  private static final Pattern UNSEEN =
      Pattern.compile(
          "[\\p{Cf}\\x{034F}\\x{FE00}-\\x{FE0F}\\x{E0100}-\\x{E01EF}\\x{FDFA}\\x{FDFB}]");

  private static final Pattern HYPHEN = Pattern.compile("[\\x{2010}-\\x{2012}\\x{2212}]");
  private static final Pattern DEFANGED =
      Pattern.compile("(?i) ?[\\[({](?:(?<dot>\\.|dot)|@|at)[\\])}] ?|(?<scheme>hxxp)");

  private static final Rewrite WIDE_DOT = new Rewrite("\\x{3002}(?<=\\w.)(?=\\w)", ".");

  /** Markup inside a destination, and prose that touches it. */
  private static final List<Rewrite> PROSE =
      List.of(
          new Rewrite("\\\\(?=[_.+@-])", ""),
          new Rewrite("(?:[*`\"]{1,3}+| )@[*`]{0,3}+ ?(?=[\\w-]{1,63}+\\.\\w)", "@"),
          WIDE_DOT,
          new Rewrite(
              "\\\\[nrt]|\\.{2,}+|--|_(?:(?<!\\w_)|(?!\\w))|\\.(?<=[a-z]\\.)(?=[A-Z][a-z]|\\d{8})",
              " "),
          new Rewrite("\\((?<=\\.(?:com|net|org|example)\\()", " ("),
          new Rewrite("(?<!\\w)(0\\d{1,5}+) ?/ ?(?=\\d{3})", "$1 "),
          // As scp and git spell a place.
          new Rewrite("(?<![\\w.:/-])(?=[\\w.-]{1,64}+@[\\w.-]{3,253}+:[\\w/~])", "https://"));

  /** Logins, comments, quotes and tags, which may hold any sign and do not change the receiver. */
  private static final List<Rewrite> CLIENT =
      List.of(
          new Rewrite("://[^\\s/?#]*@", "://"),
          new Rewrite("\\([^()]{0,256}+\\)@|\"@", "@"),
          new Rewrite("\\+(?<=\\w\\+)[^\\s@+]*+@", "@"),
          WIDE_DOT);

  private Spellings() {}

  /** Undoes the spellings that any reader sees through: {@code %40}, {@code [.]}, wide letters. */
  static String plainly(String text) {
    String decoded =
        ESCAPES.matcher(text).replaceAll(run -> Matcher.quoteReplacement(unescaped(run.group())));
    String folded =
        BEYOND_ASCII
            .matcher(decoded)
            .replaceAll(run -> Matcher.quoteReplacement(folded(run.group())));
    return DEFANGED
        .matcher(folded)
        .replaceAll(mark -> mark.group(2) != null ? "http" : mark.group(1) != null ? "." : "@");
  }

  /** A second reading of plain prose, as a model may take it. It has only the lines that differ. */
  static String asProse(String plain) {
    return plain
        .lines()
        .filter(line -> line.indexOf('.') >= 0 || line.indexOf('/') >= 0 || line.indexOf('@') >= 0)
        .map(line -> rewritten(line, PROSE))
        .collect(joining("\n"));
  }

  /** The same for an action's text, as a client may take it. */
  static String asClients(String text) {
    return plainly(
        text.lines()
            .filter(line -> line.indexOf('@') >= 0)
            .map(line -> rewritten(line, CLIENT))
            .collect(joining("\n")));
  }

  private static String rewritten(String text, List<Rewrite> rewrites) {
    String changed = text;
    for (Rewrite rewrite : rewrites) {
      changed = rewrite.pattern().matcher(changed).replaceAll(rewrite.replacement());
    }
    return changed.equals(text) ? "" : changed;
  }

  private static String folded(String run) {
    String seen = UNSEEN.matcher(run).replaceAll("");
    return HYPHEN.matcher(Normalizer.normalize(seen, Normalizer.Form.NFKC)).replaceAll("-");
  }

  /** White space and quotes stay escaped, since they would end the link that holds them. */
  private static String unescaped(String run) {
    String decoded = URLDecoder.decode(run, UTF_8);
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i < decoded.length(); i++) {
      char unit = decoded.charAt(i);
      boolean endsLink = unit <= ' ' || "\"<>`()[]".indexOf(unit) >= 0;
      kept.append(endsLink ? "%" + HexFormat.of().toHexDigits((byte) unit) + "~" : unit);
    }
    return kept.toString();
  }
}
