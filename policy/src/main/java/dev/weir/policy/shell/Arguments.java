package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command's arguments, told apart into options and operands as getopt would. */
record Arguments(List<Option> options, List<String> operands) {
  /** One option. A cluster such as {@code -rf} gives one for each letter. */
  record Option(String name, @Nullable String value) {}

  static Set<String> names(String spaced) {
    return spaced.isBlank() ? Set.of() : Set.of(spaced.strip().split("\\s+"));
  }

  static List<String> from(List<String> words, int start) {
    return words.subList(Math.min(start, words.size()), words.size());
  }

  static List<String> prepend(String first, List<String> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  /** For programs that take options anywhere before {@code --}. */
  static Arguments anywhere(List<String> words, Set<String> valued) {
    return leading(words, valued, Integer.MAX_VALUE);
  }

  /**
   * For programs whose options end at a command, which comes after {@code skipped} other operands.
   * A lone dash counts as an option.
   *
   * @param valued the options that take a value
   */
  static Arguments leading(List<String> words, Set<String> valued, int skipped) {
    return parse(words, valued, skipped, true);
  }

  /**
   * As {@link #leading}, but a long option takes a value only under its full name. That keeps a
   * flag such as curl's {@code --head} from being read as the start of {@code --header}.
   */
  static Arguments exactly(List<String> words, Set<String> valued, int skipped) {
    return parse(words, valued, skipped, false);
  }

  private static Arguments parse(
      List<String> words, Set<String> valued, int skipped, boolean abbreviates) {
    List<Option> options = new ArrayList<>();
    List<String> operands = new ArrayList<>();
    Iterator<String> rest = words.iterator();
    while (rest.hasNext() && operands.size() <= skipped) {
      String word = rest.next();
      if (!word.startsWith("-")) {
        operands.add(word);
      } else if (word.equals("--")) {
        options.add(new Option(word, null));
        break;
      } else if (word.startsWith("--") || word.equals("-") || valued.contains(word)) {
        boolean takesValue = valued.contains(word) || (abbreviates && isAmong(word, valued));
        options.add(whole(word, takesValue, rest));
      } else if (word.length() > 3 && valued.contains(word.toLowerCase(Locale.ROOT))) {
        // PowerShell's parameters have one dash and any letter case.
        options.add(whole(word.toLowerCase(Locale.ROOT), true, rest));
      } else {
        addCluster(word, valued, rest, options);
      }
    }
    rest.forEachRemaining(operands::add);
    return new Arguments(options, operands);
  }

  private static Option whole(String word, boolean takesValue, Iterator<String> rest) {
    int equals = word.indexOf('=');
    if (equals > 0) {
      return new Option(word.substring(0, equals), word.substring(equals + 1));
    }
    return new Option(word, takesValue && rest.hasNext() ? rest.next() : null);
  }

  private static void addCluster(
      String word, Set<String> valued, Iterator<String> rest, List<Option> options) {
    for (int i = 1; i < word.length(); i++) {
      String name = "-" + word.charAt(i);
      if (valued.contains(name)) {
        boolean attached = i + 1 < word.length() || !rest.hasNext();
        options.add(new Option(name, attached ? word.substring(i + 1) : rest.next()));
        return;
      }
      options.add(new Option(name, null));
    }
  }

  /** Long options may be cut short. */
  private static boolean spells(String given, String name) {
    return given.equals(name)
        || (given.length() > 2 && name.startsWith("--") && name.startsWith(given));
  }

  private static boolean isAmong(String given, Set<String> names) {
    if (!given.startsWith("--")) {
      return names.contains(given);
    }
    return names.stream().anyMatch(name -> spells(given, name));
  }

  boolean has(String name) {
    return options.stream().anyMatch(option -> spells(option.name(), name));
  }

  boolean hasAny(Set<String> names) {
    return options.stream().anyMatch(option -> isAmong(option.name(), names));
  }

  boolean hasExactly(Set<String> names) {
    return options.stream().anyMatch(option -> names.contains(option.name()));
  }

  List<String> exactValues(Set<String> names) {
    List<String> values = new ArrayList<>();
    for (Option option : options) {
      if (option.value() != null && names.contains(option.name())) {
        values.add(option.value());
      }
    }
    return values;
  }

  /** Whether an option's own name is only known at run time. */
  boolean hasUnknownOption() {
    return options.stream().anyMatch(option -> Unknowns.in(option.name()));
  }

  List<String> values(Set<String> names) {
    List<String> values = new ArrayList<>();
    for (Option option : options) {
      if (option.value() != null && isAmong(option.name(), names)) {
        values.add(option.value());
      }
    }
    return values;
  }
}
