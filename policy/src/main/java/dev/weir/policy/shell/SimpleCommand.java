package dev.weir.policy.shell;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One simple command that would run.
 *
 * @param words its unquoted words, which may hold {@link Unknowns}
 * @param program the first word without its directory, in lower case as some file systems allow
 * @param text the words joined by spaces, with unknown parts as they were written
 * @param input what it would read on standard input, if the text gives it any
 * @param files what the text has written to the files that the words name
 * @param shown each word as it stands in the text
 * @param paths where its paths lead
 * @param inferred whether it only seems to be a command, so that no allowlist need name it
 */
record SimpleCommand(
    List<String> words,
    String program,
    String text,
    @Nullable String input,
    List<String> files,
    List<String> shown,
    Paths paths,
    boolean inferred) {

  /**
   * @param start the folder that the whole text starts in
   * @param directories the folders that the command may run in
   * @param elsewhere whether those are another machine's, or a wrapper's choice
   * @param temporary the arguments that {@code mktemp} gave
   */
  record Paths(String start, List<String> directories, boolean elsewhere, Set<String> temporary) {}

  static String programOf(String word) {
    int folder = Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\'));
    String name = word.substring(folder + 1).toLowerCase(Locale.ROOT);
    // Package runners take a version, as in prisma@5.
    name = name.indexOf('@') > 0 ? name.substring(0, name.indexOf('@')) : name;
    // In zsh, =name stands for the program's path.
    return name.substring(
        name.startsWith("=") ? 1 : 0, name.length() - (name.endsWith(".exe") ? 4 : 0));
  }

  List<String> arguments() {
    return words.subList(1, words.size());
  }

  /** One of its words as it stands in the text. Any other text is returned as it is. */
  String show(String word) {
    int index = Unknowns.in(word) ? words.indexOf(word) : -1;
    return index < 0 ? word : shown.get(index);
  }

  /** The standard input and the files. */
  List<String> inputs() {
    return input == null ? files : Stream.concat(Stream.of(input), files.stream()).toList();
  }

  /** Whether a variable, a substitution or a glob decides which program this is. */
  boolean isComputed() {
    if (words.get(0).startsWith("http://") || words.get(0).startsWith("https://")) {
      return false;
    }
    return Unknowns.in(program)
        || program.chars().anyMatch(c -> c == '*' || c == '?' || c == '(')
        || (program.contains("[") && program.contains("]"));
  }
}
