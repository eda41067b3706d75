package dev.weir.policy.shell;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code echo} and {@code printf} write. */
final class Printing {
  private static final Pattern ECHO_OPTION = Pattern.compile("-[neE]++");
  private static final Pattern CONVERSION = Pattern.compile("%([-+ #\\d.*]*+)(.?)", Pattern.DOTALL);

  private Printing() {}

  static String echo(List<String> arguments) {
    int first = 0;
    while (first < arguments.size() && ECHO_OPTION.matcher(arguments.get(first)).matches()) {
      first++;
    }
    String options = String.join("", arguments.subList(0, first));
    String end = options.contains("n") ? "" : "\n";
    String text = String.join(" ", Arguments.from(arguments, first));
    if (text.indexOf('\\') < 0) {
      return text + end;
    }
    // Without -e, some shells decode escapes and others do not.
    String decoded = Escapes.decodeEcho(text);
    return (options.contains("e") || decoded.equals(text) ? "" : text + "\n") + decoded + end;
  }

  static String printf(List<String> arguments, Budget budget) {
    if (arguments.isEmpty()) {
      return "";
    }
    String format = Escapes.decode(arguments.get(0));
    Deque<String> values = new ArrayDeque<>(Arguments.from(arguments, 1));
    StringBuilder output = new StringBuilder();
    int before;
    do {
      before = values.size();
      budget.spend((long) Budget.ITEM * format.length());
      output.append(
          CONVERSION
              .matcher(format)
              .replaceAll(
                  found ->
                      Matcher.quoteReplacement(convert(found.group(1), found.group(2), values))));
    } while (!values.isEmpty() && values.size() < before);
    return output.toString();
  }

  private static String convert(String flags, String letter, Deque<String> values) {
    if (letter.equals("%")) {
      return "%";
    }
    String value = values.isEmpty() ? "" : values.remove();
    return switch (flags + letter) {
      case "s" -> value;
      case "b" -> Escapes.decodeEcho(value);
      case "q" -> Scripts.quote(List.of(value));
      case "d", "i" -> Assignment.index(value) < 0 ? Unknowns.VALUE : value;
      default -> Unknowns.downloadIn(value) ? Unknowns.DOWNLOAD : Unknowns.OUTPUT;
    };
  }
}
