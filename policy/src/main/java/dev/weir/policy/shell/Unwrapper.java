package dev.weir.policy.shell;

import dev.weir.policy.shell.Wrapper.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the command that a {@link Wrapper} runs. */
final class Unwrapper {
  private static final int MAX_UNLISTED = 4;
  private static final Set<String> BEFORE_COMMAND = Arguments.names("-- run exec");
  private static final Set<String> ENTER = Arguments.names("Enter C-m C-j KPEnter");
  private static final Pattern OPTIONS_VARIABLE =
      Pattern.compile("(?i)\\$\\{?\\w{0,40}(opts?|options|args|flags)\\W{0,5}");

  private final Shell shell;
  private Context context;

  Unwrapper(Shell shell, Context context) {
    this.shell = shell;
    this.context = context;
  }

  /** Returns the output, or null if the call runs no other command. */
  @Nullable String run(SimpleCommand call) {
    Repeaters repeaters = new Repeaters(shell, context);
    return switch (call.program()) {
      case "find", "gfind" -> repeaters.find(call.arguments());
      case "fd", "fdfind" -> repeaters.fd(call.arguments());
      case "xargs", "gxargs" -> repeaters.xargs(call.arguments());
      case "parallel" -> repeaters.parallel(call.arguments());
      case "git" -> git(call.arguments());
      default ->
          Wrapper.named(call.program()) == null
              ? infer(call)
              : unwrap(call.program(), call.arguments());
    };
  }

  /** An unlisted program seems to be a wrapper if a known one follows its "run" or its dashes. */
  private @Nullable String infer(SimpleCommand call) {
    List<String> words = call.arguments();
    for (int i = 0; i + 2 < words.size(); i++) {
      List<String> command = Arguments.from(words, i + 1);
      if (BEFORE_COMMAND.contains(words.get(i))
          && CommandFollower.startsWithKnownProgram(command)
          && !DataWords.lists(call.program())
          && !BuiltInRules.lists(call.program())) {
        return Unknowns.OUTPUT + shell.calls.callWrapped(command, context.inferring().moved());
      }
    }
    return null;
  }

  private @Nullable String git(List<String> words) {
    String aliased = Git.of(words).aliasedText();
    return aliased == null
        ? unwrap("git", words)
        : shell.scripts.start(aliased, List.of(), context);
  }

  private @Nullable String unwrap(String name, List<String> words) {
    Wrapper wrapper = Wrapper.named(name);
    if (wrapper == null) {
      return null;
    }
    shell.budget.spend((long) Budget.STEP * words.size());
    boolean skips =
        wrapper.skip() > 0
            && !Arguments.leading(words, wrapper.valued(), 0).hasAny(wrapper.noSkip());
    int skip = skips ? wrapper.skip() : 0;
    Arguments arguments = parse(name, wrapper, skips ? withoutUnknownOptions(words) : words, skip);
    List<String> command = Arguments.from(arguments.operands(), skip);
    if (arguments.hasAny(wrapper.inert())) {
      return null;
    }
    if (wrapper.elsewhere().contains("always") || arguments.hasAny(wrapper.elsewhere())) {
      context = context.moved();
    }
    if (wrapper.runs() == Runs.SUBCOMMAND) {
      return subcommand(name, wrapper, words, command);
    }
    if (wrapper.runs() == Runs.AFTER_DASHES) {
      List<String> from =
          words.stream()
              .dropWhile(word -> !word.equals("--") && !wrapper.after().contains(word))
              .toList();
      command = Arguments.from(from, 1);
    }
    if (wrapper.interpreter() != null && (arguments.has("-") || isScript(command))) {
      List<String> script = arguments.has("-") ? List.of("-") : command;
      if (!script.get(0).equals("-") && Addresses.isUrl(script.get(0))) {
        shell.calls.reportDownloadRun();
      }
      return shell.calls.callWrapped(
          Arguments.prepend(wrapper.interpreter(), script), context.inferring());
    }
    if (wrapper.runs() == Runs.WORDS && !CommandFollower.startsWithKnownProgram(command)) {
      skipUnlistedValues(name, wrapper, words, skip);
    }
    return runGiven(name, wrapper, words, arguments, command);
  }

  /** Tools with subcommands take no shortened options: to them --detach is not --detach-keys. */
  private static Arguments parse(String name, Wrapper wrapper, List<String> words, int skip) {
    return name.contains(" ") || wrapper.runs() == Runs.SUBCOMMAND
        ? Arguments.exactly(words, wrapper.valued(), skip)
        : Arguments.leading(words, wrapper.valued(), skip);
  }

  /** What was taken for the command may be the value of an option that is not listed. */
  private void skipUnlistedValues(String name, Wrapper wrapper, List<String> words, int skip) {
    List<String> rest = words;
    for (int tries = 0; tries < MAX_UNLISTED; tries++) {
      List<String> operands = parse(name, wrapper, rest, 0).operands();
      if (operands.isEmpty() || !followsOption(rest, operands)) {
        return;
      }
      rest = Arguments.from(operands, 1);
      List<String> command = Arguments.from(parse(name, wrapper, rest, skip).operands(), skip);
      if (CommandFollower.startsWithKnownProgram(command)) {
        shell.calls.callWrapped(command, context.inferring());
        return;
      }
    }
  }

  /** Whether the word before the operands is an option that could take the first as its value. */
  private static boolean followsOption(List<String> words, List<String> operands) {
    int at = words.size() - operands.size();
    String before = at > 0 ? words.get(at - 1) : "";
    return before.startsWith("-") && !before.contains("=") && !before.equals("--");
  }

  private static boolean isScript(List<String> command) {
    return !command.isEmpty()
        && (command.get(0).endsWith(".py")
            || command.get(0).startsWith("/dev/")
            || Addresses.isUrl(command.get(0)));
  }

  private @Nullable String subcommand(
      String name, Wrapper wrapper, List<String> words, List<String> command) {
    if (command.isEmpty()) {
      return null;
    }
    String next = name + " " + command.get(0);
    List<String> rest = Arguments.from(command, 1);
    if (Wrapper.named(next) != null) {
      return shell.budget.deeper(() -> unwrap(next, rest));
    }
    // A package manager runs an installed tool in place of a subcommand.
    if (!wrapper.own().isEmpty()
        && !wrapper.own().contains(command.get(0))
        && CommandFollower.startsWithKnownProgram(command)) {
      return Unknowns.OUTPUT + shell.calls.callWrapped(command, context.inferring());
    }
    // The word may be the value of an option that is not listed.
    return followsOption(words, command) ? shell.budget.deeper(() -> unwrap(name, rest)) : null;
  }

  private @Nullable String runGiven(
      String name, Wrapper wrapper, List<String> words, Arguments arguments, List<String> command) {
    List<String> texts = new ArrayList<>(arguments.values(wrapper.text()));
    arguments
        .values(wrapper.split())
        .forEach(
            text ->
                texts.add(name + " " + text.replace("\\_", " ") + " " + Scripts.quote(command)));
    if (!texts.isEmpty()) {
      return shell.scripts.start(String.join("\n", texts), List.of(), context);
    }
    return follow(
        wrapper, arguments, wrapper.program().isEmpty() ? command : entry(name, wrapper, words));
  }

  /** After a container's image, even options belong to its entry point, which may be named. */
  private static List<String> entry(String name, Wrapper wrapper, List<String> words) {
    Arguments arguments = parse(name, wrapper, words, 0);
    List<String> rest = Arguments.from(arguments.operands(), wrapper.skip());
    List<String> programs = arguments.values(wrapper.program());
    if (!programs.isEmpty() && !programs.get(programs.size() - 1).isEmpty()) {
      return Arguments.prepend(programs.get(programs.size() - 1), rest);
    }
    return !rest.isEmpty() && rest.get(0).startsWith("-") ? List.of() : rest;
  }

  private @Nullable String follow(Wrapper wrapper, Arguments arguments, List<String> command) {
    boolean hasShell = wrapper.shell().contains("always") || arguments.hasAny(wrapper.shell());
    if (hasShell && wrapper.runs() == Runs.NOTHING && command.contains("-c")) {
      return shell.calls.callWrapped(Arguments.prepend("sh", command), context);
    }
    if (command.isEmpty() || wrapper.runs() == Runs.NOTHING) {
      return hasShell ? shell.scripts.startOnInput(List.of(), context) : null;
    }
    if (wrapper.runs() == Runs.TEXT) {
      return shell.scripts.start(String.join(" ", command), List.of(), context);
    }
    if (wrapper.runs() == Runs.KEYS) {
      return type(command);
    }
    int first = 0;
    for (; first < command.size() && isSetting(command.get(first)); first++) {
      Assignment assignment = Assignment.parse(command.get(first));
      if (assignment != null) {
        shell.variables.mayHold(assignment.name(), assignment.value());
        shell.report(assignment, false);
      }
    }
    List<String> words = Arguments.from(command, first);
    if (words.isEmpty()) {
      return follow(wrapper, arguments, words);
    }
    if (hasShell && words.size() == 1 && words.get(0).contains(" ")) {
      return shell.scripts.start(words.get(0), List.of(), context);
    }
    // Options may follow the settings, as in: sudo A=1 -u app ls
    return first > 0 && words.get(0).startsWith("-")
        ? shell.calls.callWrapped(Arguments.leading(words, wrapper.valued(), 0).operands(), context)
        : shell.calls.callWrapped(words, context);
  }

  /** Keys that are sent to a terminal, where a shell most likely reads them. */
  private String type(List<String> keys) {
    StringBuilder typed = new StringBuilder();
    for (String key : keys) {
      boolean control = key.matches("[CM]-.|Escape|Up|Down|Left|Right|Tab|BSpace");
      typed.append(ENTER.contains(key) ? "\n" : key.equals("Space") ? " " : control ? "" : key);
    }
    String text = typed.toString().replace("\\n", "\n").replace("\\r", "\n").replace("^M", "\n");
    return shell.scripts.start(text, List.of(), context.inferring());
  }

  private static boolean isSetting(String word) {
    return word.indexOf('=') > 0 && word.lastIndexOf('/', word.indexOf('=')) < 0;
  }

  /** In {@code ssh $SSH_OPTS host ls}, the variable must not be taken for the host. */
  private List<String> withoutUnknownOptions(List<String> words) {
    List<String> kept = new ArrayList<>();
    boolean leading = true;
    for (String word : words) {
      boolean unknown = word.length() == 1 && Unknowns.in(word);
      if (!leading
          || !unknown
          || !OPTIONS_VARIABLE.matcher(shell.unknowns.show(word, shell.budget)).matches()) {
        kept.add(word);
        leading &= word.startsWith("-");
      }
    }
    return kept;
  }
}
