package dev.weir.policy.shell;

import java.util.List;
import java.util.Set;

/**
 * How a shell was asked to run. Shells differ from other programs: {@code -c} takes the first
 * operand and not the next word, and options may start with a plus.
 */
record ShellOptions(
    boolean takesText, boolean readsInput, boolean runsNothing, List<String> operands) {

  private static final Set<String> LONG_VALUED =
      Arguments.names("--rcfile -rcfile --init-file -init-file");
  private static final Set<String> LONG_WITH_ONE_DASH =
      Arguments.names("-login -posix -norc -noprofile -noediting -verbose");

  static ShellOptions of(List<String> arguments) {
    StringBuilder letters = new StringBuilder();
    boolean switchesOff = false;
    int next = 0;
    while (next < arguments.size()) {
      String word = arguments.get(next);
      if (!word.startsWith("-") && !word.startsWith("+")) {
        break;
      }
      next++;
      if (word.equals("-") || word.equals("--")) {
        break;
      } else if (word.startsWith("--command=")) {
        return new ShellOptions(true, false, false, List.of(word.substring(word.indexOf('=') + 1)));
      } else if (LONG_VALUED.contains(word)) {
        next++;
      } else if (word.equals("--command")) {
        letters.append('c');
      } else if (!word.startsWith("--") && !LONG_WITH_ONE_DASH.contains(word)) {
        switchesOff |= word.startsWith("+");
        letters.append(word);
        next += (int) word.chars().filter(c -> c == 'o' || c == 'O').count();
      }
    }
    boolean onlyChecks = letters.indexOf("n") >= 0 && letters.indexOf("i") < 0 && !switchesOff;
    return new ShellOptions(
        letters.indexOf("c") >= 0,
        letters.indexOf("s") >= 0,
        onlyChecks || arguments.equals(List.of("--version")),
        Arguments.from(arguments, next));
  }
}
