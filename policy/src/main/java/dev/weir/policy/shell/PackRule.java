package dev.weir.policy.shell;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a pack. Whatever it matches needs approval.
 *
 * @param valued for each program, the options that take a value
 * @param with sets of options, of each of which one must be given
 * @param unless options that make the command harmless
 * @param pattern must be found in some text of the subject, in which {@code except} is not
 * @param deletes whether it passes if all that it deletes is disposable
 */
record PackRule(
    String pack,
    String reason,
    List<CommandPattern> commands,
    Map<String, Set<String>> valued,
    List<Set<String>> with,
    Set<String> unless,
    Subject subject,
    @Nullable Pattern pattern,
    @Nullable Pattern except,
    boolean deletes,
    List<String> match,
    List<String> notMatch) {

  /** What the pattern is matched against. */
  enum Subject {
    LINE,
    OPERAND,
    TEXT,
    SQL,
    WRITES,
    PYTHON,
    JAVASCRIPT,
    RUBY,
    PERL,
    POWERSHELL;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    boolean needsCommand() {
      return compareTo(TEXT) <= 0;
    }
  }

  private static final Set<String> HELP = Set.of("--help");

  /** Options with which paths start from another folder. */
  private static final Set<String> MOVING = Set.of("-C", "--work-tree", "--cwd");

  boolean matches(SimpleCommand call, Disposables disposables) {
    Set<String> takeValues = valued.getOrDefault(call.program(), Set.of());
    for (CommandPattern command : commands) {
      List<String> rest =
          command.programs().contains(call.program())
              ? command.rest(call.arguments(), takeValues)
              : null;
      if (rest != null && matches(call, rest, new Flags(rest, takeValues), disposables)) {
        return true;
      }
    }
    return false;
  }

  private boolean matches(
      SimpleCommand call, List<String> rest, Flags flags, Disposables disposables) {
    if (asksForHelp(call, flags) || flags.isOn(unless)) {
      return false;
    }
    List<String> operands = flags.operands();
    List<String> texts =
        switch (subject) {
          case OPERAND -> operands.stream().map(call::show).toList();
          case TEXT ->
              Stream.concat(Stream.of(String.join(" ", rest)), call.inputs().stream()).toList();
          default -> List.of(String.join(" ", rest));
        };
    return with.stream().allMatch(flags::hasAny)
        && texts.stream().anyMatch(this::matches)
        && !(deletes && !flags.hasAny(MOVING) && disposables.cover(paths(operands, call), call));
  }

  private boolean asksForHelp(SimpleCommand call, Flags flags) {
    List<String> words = call.arguments();
    // To BSD's chmod and to cmd's rd, --help after a path is just another path.
    return subject == Subject.OPERAND
        ? words.indexOf("--help") == 0
        : words.indexOf("help") == 0 || flags.isOn(HELP) || flags.endsInVersion();
  }

  /** cmd's switches look like paths. */
  private static List<String> paths(List<String> operands, SimpleCommand call) {
    boolean hasSwitches = call.program().matches("rd|rmdir|del|erase");
    return operands.stream()
        .filter(word -> !hasSwitches || !word.matches("(/[a-zA-Z])++"))
        .toList();
  }

  boolean matches(String text) {
    return (pattern == null || pattern.matcher(text).find())
        && (except == null || !except.matcher(text).find());
  }

  /** With {@code deletes}, a match passes if its group named {@code path} is disposable. */
  boolean matches(Code code, SimpleCommand call, Disposables disposables) {
    if (!matches(code.outline())) {
      return false;
    } else if (!deletes || pattern == null || code.outline().contains("chdir")) {
      return true;
    }
    Matcher found = pattern.matcher(code.outline());
    for (int count = 0; found.find(); count++) {
      String path = found.group("path");
      if (path == null || count == DataWords.MOST || !disposables.cover(List.of(path), call)) {
        return true;
      }
    }
    return false;
  }
}
