package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Inline code in another language, read just far enough to tell its strings from the rest.
 *
 * @param outline the code without comments, and with each string that reads as prose or code left
 *     empty. Names and paths stay, in single quotes.
 */
record Code(Language language, String outline, List<Literal> literals) {
  /** The languages, as rule packs name them. */
  enum Language {
    PYTHON,
    JAVASCRIPT,
    RUBY,
    PERL,
    PHP,
    POWERSHELL,
    OTHER
  }

  /** A string, and where it stands in the outline. */
  record Literal(String value, int start, int end) {}

  private static final Pattern PLAIN = Pattern.compile("[^\\s()'\"]*+");

  /** To find a word's boundary, Java walks back over every accent before it. */
  private static final Pattern MANY_ACCENTS = Pattern.compile("(\\p{M}{4})\\p{M}++");

  static Code of(Language language, String written) {
    String text = MANY_ACCENTS.matcher(written).replaceAll("$1");
    boolean slashes = language == Language.JAVASCRIPT;
    StringBuilder outline = new StringBuilder();
    List<Literal> literals = new ArrayList<>();
    // A quote that was never closed, as in a regular expression, is not looked for again.
    Map<String, Integer> openUntil = new HashMap<>();
    for (int i = 0; i < text.length(); ) {
      char next = text.charAt(i);
      boolean afterSpace = i == 0 || Character.isWhitespace(text.charAt(i - 1));
      if (afterSpace && (slashes ? text.startsWith("//", i) : next == '#')) {
        i = text.indexOf('\n', i) < 0 ? text.length() : text.indexOf('\n', i);
        continue;
      }
      String quote = quoteAt(text, i, language);
      boolean opens = !quote.isEmpty() && i >= openUntil.getOrDefault(quote, 0);
      int end = opens ? closing(text, i + quote.length(), quote, language) : i;
      if (!opens || !text.startsWith(quote, end)) {
        if (opens) {
          openUntil.put(quote, end);
        }
        outline.append(next);
        i++;
        continue;
      }
      String value = text.substring(i + quote.length(), end);
      boolean holdsCode =
          next == '`'
              ? value.contains("${")
              : i > 0 && text.charAt(i - 1) == 'f' && value.contains("{");
      int start = outline.length();
      outline
          .append('\'')
          .append(holdsCode || PLAIN.matcher(value).matches() ? value : "")
          .append('\'');
      literals.add(new Literal(value, start, outline.length()));
      i = end + quote.length();
    }
    return new Code(language, outline.toString(), literals);
  }

  /** A few characters of the outline that come before a string. */
  String before(Literal literal) {
    return outline.substring(Math.max(0, literal.start() - 48), literal.start());
  }

  String after(Literal literal) {
    return outline.substring(literal.end(), Math.min(outline.length(), literal.end() + 48));
  }

  private static String quoteAt(String text, int at, Language language) {
    char next = text.charAt(at);
    if (next != '\'' && next != '"' && (next != '`' || language != Language.JAVASCRIPT)) {
      return "";
    }
    String tripled = String.valueOf(next).repeat(3);
    return language == Language.PYTHON && text.startsWith(tripled, at) ? tripled : "" + next;
  }

  /** Where the string ends, or else the line or the text. */
  private static int closing(String text, int from, String quote, Language language) {
    char escape = language == Language.POWERSHELL ? '`' : '\\';
    boolean oneLine = quote.length() == 1 && !quote.equals("`");
    int end = from;
    while (end < text.length()
        && !text.startsWith(quote, end)
        && !(oneLine && text.charAt(end) == '\n')) {
      end += text.charAt(end) == escape ? 2 : 1;
    }
    return Math.min(end, text.length());
  }
}
