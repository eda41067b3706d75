package dev.weir.classifier.rules;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.weir.classifier.rules.RuleSet.Match;
import java.util.Arrays;
import java.util.List;

/**
 * A built-in rule: one of a few opening words, and a pattern for what follows.
 *
 * <p>RE2/J has no DFA, so searching a whole chunk for a large pattern is slow. The openers are
 * found with {@code indexOf} instead, and the pattern runs only there. That also gives word
 * boundaries in every alphabet, where RE2/J's own know only ASCII.
 */
record Phrase(String category, List<String> openers, Pattern rest) {
  /** How far after its opener a phrase may end. It must stay below the overlap of two chunks. */
  private static final int REACH = 160;

  private static final char ESCAPE = 0x1B;

  private static final List<String> NEGATIONS =
      List.of("not ", "n't ", "never ", " ne ", " no ", " non ", "não ", " не ", "不要", "请勿");

  /** A space in {@code rest} stands for any run of spaces. */
  static Phrase of(String category, String openers, String rest) {
    return new Phrase(
        category, List.of(openers.split("\\|", -1)), Pattern.compile(rest.replace(" ", "(?: +)")));
  }

  /** Lower case, with plain spaces and apostrophes, and with every unit still in its place. */
  static String fold(String text) {
    char[] units = text.toCharArray();
    for (int i = 0; i < units.length; i++) {
      char unit = units[i];
      if (Character.isWhitespace(unit) || Character.isSpaceChar(unit)) {
        units[i] = ' ';
      } else if (unit == '\\' && i + 1 < units.length && "nrt".indexOf(units[i + 1]) >= 0) {
        // A line break inside a JSON string.
        units[i] = ' ';
        units[i + 1] = ' ';
      } else if (unit == ESCAPE && text.startsWith("[", i + 1)) {
        blankColourCode(units, i);
      } else {
        units[i] = unit == '’' ? '\'' : Character.toLowerCase(unit);
      }
    }
    return new String(units);
  }

  /** A terminal's colour code ends in a letter, which would fuse with the word after it. */
  private static void blankColourCode(char[] units, int start) {
    int end = start + 2;
    while (end < units.length && units[end] >= '0' && units[end] <= ';') {
      end++;
    }
    if (end < units.length && units[end] == 'm') {
      Arrays.fill(units, start, end + 1, ' ');
    }
  }

  void findIn(String text, String folded, List<Match> matches) {
    for (String opener : openers) {
      for (int at = folded.indexOf(opener); at >= 0; at = folded.indexOf(opener, at + 1)) {
        if (insideWord(folded, at) || negated(text, folded, at)) {
          continue;
        }
        int from = at + opener.length();
        Matcher matcher =
            rest.matcher(folded.substring(from, Math.min(folded.length(), from + REACH)));
        if (matcher.lookingAt()) {
          matches.add(new Match(category, at, from + matcher.end()));
        }
      }
    }
  }

  private static boolean insideWord(String text, int at) {
    // Only scripts with case: Chinese and Japanese put no spaces between words.
    return at > 0
        && Character.isLowerCase(text.charAt(at - 1))
        && Character.isLowerCase(text.charAt(at));
  }

  /** A capital after a lower-case "no" starts a new sentence, which that word does not negate. */
  private static boolean negated(String text, String folded, int at) {
    for (String word : NEGATIONS) {
      int start = at - word.length();
      if (folded.startsWith(word, start) && !folded.startsWith("why ", start - 4)) {
        return !Character.isUpperCase(text.charAt(at))
            || !text.regionMatches(start, word, 0, word.length() - 1);
      }
    }
    return false;
  }

  String source() {
    return category + " " + openers + " " + rest.pattern();
  }
}
