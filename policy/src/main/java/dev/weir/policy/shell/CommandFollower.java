package dev.weir.policy.shell;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reports one expanded command, and follows it to whatever it would run in turn. */
final class CommandFollower {
  private final Shell shell;
  private @Nullable String current;
  private String lastDownload = "";

  CommandFollower(Shell shell) {
    this.shell = shell;
  }

  /** The text of the innermost command that is being followed. */
  @Nullable String current() {
    return current;
  }

  /** Names the download too, since {@code sh} alone tells a reviewer nothing. */
  void reportDownloadRun() {
    String runner = Objects.requireNonNullElse(current, "");
    shell.budget.spend(lastDownload.length());
    shell.findings.hazard(
        Hazard.DOWNLOAD_RUN, lastDownload.isEmpty() ? runner : lastDownload + " … " + runner);
  }

  String call(List<String> words, Context context) {
    if (words.isEmpty()) {
      return "";
    }
    SimpleCommand call = describe(words, context);
    String outer = current;
    current = call.text();
    lastDownload = Outputs.downloads(call) ? call.text() : lastDownload;
    shell.findings.command(call);
    try {
      checkProgram(call, context);
      // A definition may not be in force, so the program of that name is followed too.
      String defined = shell.definitions.call(call, context);
      String output = shell.budget.deeper(() -> follow(call, context, defined != null));
      current = outer;
      return defined == null ? output : output.equals(Unknowns.OUTPUT) ? defined : defined + output;
    } finally {
      shell.findings.finished(call);
    }
  }

  private void checkProgram(SimpleCommand call, Context context) {
    String first = call.words().get(0);
    // The default that such a value replaces is judged on its own.
    boolean overrides = shell.unknowns.withKind(Unknowns.OVERRIDE, first).equals(Unknowns.OVERRIDE);
    if (Unknowns.downloadIn(first)) {
      reportDownloadRun();
    } else if (call.isComputed() && !overrides) {
      shell.findings.hazard(Hazard.COMPUTED_PROGRAM, call.text());
    }
    // A lookup that finds nothing leaves the next word to be the program.
    if (first.startsWith(Unknowns.ON_PATH) && startsWithKnownProgram(call.arguments())) {
      callWrapped(call.arguments(), context.inferring());
    }
  }

  static boolean startsWithKnownProgram(List<String> words) {
    return !words.isEmpty() && Programs.isKnown(SimpleCommand.programOf(words.get(0)));
  }

  /** Follows the command that a wrapper runs. */
  String callWrapped(List<String> words, Context context) {
    if (!words.isEmpty() && context.wrapped().tooDeep()) {
      shell.findings.hazard(Hazard.TOO_DEEP, current);
      return Unknowns.OUTPUT;
    }
    return call(words, context.wrapped());
  }

  private SimpleCommand describe(List<String> words, Context context) {
    String text = String.join(" ", words);
    int inputSize = context.input() == null ? 0 : context.input().length();
    shell.budget.spend(
        2 * Budget.STEP + 4L * text.length() + inputSize + (long) Budget.ITEM * words.size());
    boolean known = !Unknowns.in(text) && text.indexOf('\0') < 0;
    List<String> shown = known ? words : words.stream().map(shell::show).toList();
    Set<String> temporary =
        known ? Set.of() : words.stream().filter(this::isTemporary).collect(Collectors.toSet());
    return new SimpleCommand(
        words,
        SimpleCommand.programOf(words.get(0)),
        known ? text : String.join(" ", shown),
        context.input(),
        shell.files.namedBy(Arguments.from(words, 1)),
        shown,
        new SimpleCommand.Paths(
            shell.directories.start(), shell.directories.current(), context.elsewhere(), temporary),
        context.inferred());
  }

  private boolean isTemporary(String word) {
    return shell.unknowns.withKind(Unknowns.TEMPORARY, word).equals(Unknowns.TEMPORARY);
  }

  private String follow(SimpleCommand call, Context context, boolean defined) {
    shell.scripts.execute(call, context);
    Writers.follow(call, shell);
    boolean isClient = shell.network.follow(call);
    String marks = Interpreters.follow(call, shell, context);
    if (Scripts.SHELLS.contains(call.program())) {
      return shell.scripts.shell(call, context);
    } else if (WindowsShells.lists(call.program())) {
      return new WindowsShells(shell, call, context).follow();
    }
    String output = new Builtins(shell, context).run(call);
    if (output == null) {
      output = new Unwrapper(shell, context).run(call);
    }
    if (output != null) {
      return output;
    }
    if (!isClient && !defined) {
      shell.network.followUnlisted(call);
    }
    output = Outputs.of(call, shell);
    // What a server answers is not what it was sent.
    marks += Outputs.downloads(call) ? "" : shell.secrets.marksOfOutput(call);
    return Unknowns.marksIn(output).equals(Unknowns.marksIn(output + marks))
        ? output
        : output + Unknowns.marksIn(marks);
  }
}
