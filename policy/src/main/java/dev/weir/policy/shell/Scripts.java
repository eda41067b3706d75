package dev.weir.policy.shell;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Follows text that is run as code: by {@code eval}, a new shell, or another interpreter. */
final class Scripts {
  static final Set<String> SHELLS =
      Arguments.names(
          "sh bash rbash zsh dash ash hush ksh ksh93 mksh pdksh yash posh csh tcsh fish");

  private static final Pattern SHEBANG = Pattern.compile("#!(?![^\\n]*sh\\b)");

  private final Shell shell;

  Scripts(Shell shell) {
    this.shell = shell;
  }

  /** Shell text that yields exactly these words. */
  static String quote(List<String> words) {
    return words.stream()
        .map(word -> "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }

  String substitute(Statement body, Context context) {
    if (context.nested().tooDeep()) {
      shell.findings.hazard(Hazard.TOO_DEEP, null);
      return Unknowns.OUTPUT;
    }
    return shell.walker.isolated(body, context.nested());
  }

  /** Runs the text in the present shell. */
  String evaluate(String text, Context context) {
    if (Unknowns.downloadIn(text)) {
      shell.calls.reportDownloadRun();
    } else if (text.contains(Unknowns.OUTPUT)) {
      shell.findings.hazard(Hazard.UNKNOWN_CODE, shell.calls.current());
    }
    if (context.nested().tooDeep()) {
      shell.findings.hazard(Hazard.TOO_DEEP, null);
      return Unknowns.OUTPUT;
    }
    // A tool's own setup counts as one harmless assignment, so that what follows it is still read.
    String known = shell.unknowns.withKind(Unknowns.SETUP, text).replace(Unknowns.SETUP, "_=");
    return shell.walker.walk(ShellParser.parse(known, shell.budget), context.nested());
  }

  /** Runs the text in a new shell; the first of {@code arguments} is its {@code $0}. */
  String start(String text, List<String> arguments, Context context) {
    return shell.variables.isolated(
        () -> {
          shell.variables.enterNewShell();
          shell.variables.set("0", arguments.isEmpty() ? Unknowns.VALUE : arguments.get(0));
          shell.variables.set(Variables.ARGUMENTS, Variables.array(Arguments.from(arguments, 1)));
          return evaluate(text, context);
        });
  }

  /** Starts a shell on standard input, if the text gives it any. */
  String startOnInput(List<String> arguments, Context context) {
    String input = context.input();
    return input == null ? Unknowns.OUTPUT : start(input, arguments, context.reading(null));
  }

  /** Follows a program given by its path, if the text saved it there. */
  void execute(SimpleCommand call, Context context) {
    String saved =
        call.words().get(0).contains("/") ? shell.files.saved(call.words().get(0)) : null;
    if (saved != null && (Unknowns.downloadIn(saved) || !SHEBANG.matcher(saved).lookingAt())) {
      start(saved, call.words(), context);
    }
  }

  String source(SimpleCommand call, Context context) {
    List<String> operands = Arguments.leading(call.arguments(), Set.of(), 0).operands();
    if (operands.isEmpty()) {
      return "";
    }
    String path = operands.get(0);
    boolean onInput = SavedFiles.isStandardInput(path);
    String text = onInput ? context.input() : shell.files.saved(path);
    if (text == null) {
      return Unknowns.OUTPUT;
    }
    List<String> outer = shell.variables.get(Variables.ARGUMENTS);
    if (operands.size() > 1) {
      shell.variables.set(Variables.ARGUMENTS, Variables.array(Arguments.from(operands, 1)));
    }
    String output = evaluate(text, onInput ? context.reading(null) : context);
    shell.variables.set(Variables.ARGUMENTS, outer);
    return output;
  }

  /** Follows a call of one of the {@link #SHELLS}. */
  String shell(SimpleCommand call, Context context) {
    ShellOptions options = ShellOptions.of(call.arguments());
    List<String> operands = options.operands();
    if (options.runsNothing()) {
      return Unknowns.OUTPUT;
    }
    if (options.takesText()) {
      return operands.isEmpty() ? "" : start(operands.get(0), Arguments.from(operands, 1), context);
    }
    if (options.readsInput() || operands.isEmpty()) {
      return startOnInput(Arguments.prepend(call.program(), operands), context);
    }
    if (SavedFiles.isStandardInput(operands.get(0))) {
      return startOnInput(operands, context);
    }
    String saved = shell.files.saved(operands.get(0));
    if (saved == null
        && Unknowns.in(operands.get(0))
        && Unknowns.downloadIn(String.join("", call.inputs()))) {
      // The unknown word may be empty or an option.
      shell.calls.reportDownloadRun();
    }
    return saved == null ? Unknowns.OUTPUT : start(saved, operands, context);
  }
}
