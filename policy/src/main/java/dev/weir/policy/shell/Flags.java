package dev.weir.policy.shell;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A command's options, for programs that cluster letters and for those with one-dash words. */
final class Flags {
  private static final Set<String> OFF = Set.of("false", "none", "0", "no", "$false");

  private final List<String> words;
  private final Set<String> valued;
  private final Arguments arguments;

  Flags(List<String> words, Set<String> valued) {
    this.words = words;
    this.valued = valued;
    this.arguments = Arguments.exactly(words, valued, Integer.MAX_VALUE);
  }

  List<String> operands() {
    return arguments.operands();
  }

  /** For options that make a command harmful, so that any spelling counts. */
  boolean hasAny(Set<String> names) {
    return arguments.hasAny(names) || isOn(names);
  }

  /** For options that make a command harmless, so that only the full name counts, if not undone. */
  boolean isOn(Set<String> names) {
    boolean on = false;
    for (Arguments.Option option : arguments.options()) {
      String name = option.name();
      // Elsewhere -h is a host, or a letter of a one-dash word such as -refresh.
      if (names.contains(name)
          && (!name.equals("-h") || words.get(words.size() - 1).equals(name))) {
        on =
            option.value() == null
                || !(OFF.contains(option.value()) || Unknowns.in(option.value()));
      } else if (name.startsWith("--no-") && names.contains("-" + name.substring(4))) {
        on = false;
      }
    }
    for (int i = 0; i < words.size() && !words.get(i).equals("--"); i++) {
      if (!words.get(i).startsWith("-")) {
        continue;
      }
      String word = words.get(i).toLowerCase(Locale.ROOT);
      String name = word.endsWith("=true") ? word.substring(0, word.indexOf('=')) : word;
      boolean isValue = i > 0 && valued.contains(words.get(i - 1));
      on |= name.length() > 2 && !name.startsWith("--") && names.contains(name) && !isValue;
    }
    return on;
  }

  /** Elsewhere {@code --version} often takes a value, and says which version to delete. */
  boolean endsInVersion() {
    return isOn(Set.of("--version")) && words.get(words.size() - 1).equals("--version");
  }
}
