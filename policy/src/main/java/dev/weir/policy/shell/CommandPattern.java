package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program and its subcommands, such as {@code terraform|tofu workspace delete}. A subcommand may
 * start or end with {@code *}, and {@code ...} stands for any operands before the next one.
 */
record CommandPattern(List<String> programs, List<Step> steps) {
  /** One subcommand, in any of its spellings. */
  record Step(List<String> spellings, boolean anywhere) {
    boolean matches(String word) {
      String lower = word.toLowerCase(Locale.ROOT);
      return spellings.stream().anyMatch(spelling -> spells(spelling, lower));
    }

    private static boolean spells(String spelling, String word) {
      if (spelling.endsWith("*")) {
        return word.startsWith(spelling.substring(0, spelling.length() - 1));
      }
      return spelling.startsWith("*")
          ? word.endsWith(spelling.substring(1))
          : word.equals(spelling);
    }
  }

  static CommandPattern of(String text) {
    String[] words = text.strip().toLowerCase(Locale.ROOT).split(" ", -1);
    List<Step> steps = new ArrayList<>();
    for (int i = 1; i < words.length; i++) {
      if (!words[i].equals("...")) {
        steps.add(new Step(List.of(words[i].split("\\|", -1)), words[i - 1].equals("...")));
      }
    }
    return new CommandPattern(List.of(words[0].split("\\|", -1)), steps);
  }

  /**
   * The arguments without the subcommands, or null if they name others. No list of options is
   * complete, so a word that follows an unlisted one may be its value.
   */
  @Nullable List<String> rest(List<String> arguments, Set<String> valued) {
    if (steps.isEmpty()) {
      return arguments;
    }
    List<String> rest = new ArrayList<>();
    int step = 0;
    int next = 0;
    boolean mayBeValue = false;
    while (step < steps.size() && next < arguments.size()) {
      String word = arguments.get(next++);
      boolean isOption = word.startsWith("-");
      if (isOption) {
        rest.add(word);
        if (valued.contains(word) && next < arguments.size()) {
          rest.add(arguments.get(next++));
        }
      } else if (steps.get(step).matches(word)) {
        step++;
      } else if (!mayBeValue && !steps.get(step).anywhere() && !isUnknown(word)) {
        return null;
      }
      mayBeValue = isOption && !valued.contains(word) && !word.contains("=");
    }
    rest.addAll(Arguments.from(arguments, next));
    return step == steps.size() ? rest : null;
  }

  private static boolean isUnknown(String word) {
    return word.length() == 1 && Unknowns.in(word);
  }
}
