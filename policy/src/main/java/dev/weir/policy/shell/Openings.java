package dev.weir.policy.shell;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The plain texts with which a pattern's matches must begin, as far as that is easy to tell. */
final class Openings {
  private static final Pattern GROUP = Pattern.compile("\\((?:\\?:)?([\\w |-]++)\\)(?![?*{])");
  private static final int MOST = 64;

  private Openings() {}

  /** In lower case. One empty text means that a match may begin with anything. */
  static List<String> of(String pattern) {
    String rest = pattern.toLowerCase(Locale.ROOT).replaceFirst("^\\^?(\\\\b)?", "");
    List<String> openings = List.of("");
    if (hasAlternativesAtTop(rest)) {
      return openings;
    }
    while (!rest.isEmpty()) {
      Matcher group = GROUP.matcher(rest);
      List<String> next;
      int length;
      if (group.lookingAt()) {
        next = List.of(group.group(1).split("\\|", -1));
        length = group.end();
      } else if (rest.matches("(?s)[\\w /=:@,-]([^?*{].*)?")) {
        next = List.of(rest.substring(0, 1));
        length = 1;
      } else {
        break;
      }
      if (openings.size() * next.size() > MOST) {
        break;
      }
      openings = openings.stream().flatMap(start -> next.stream().map(start::concat)).toList();
      rest = rest.substring(length);
    }
    return openings;
  }

  private static boolean hasAlternativesAtTop(String pattern) {
    int depth = 0;
    for (char next : pattern.replaceAll("\\\\.|\\[[^\\]]*+\\]", "").toCharArray()) {
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      if (next == '|' && depth == 0) {
        return true;
      }
    }
    return false;
  }
}
