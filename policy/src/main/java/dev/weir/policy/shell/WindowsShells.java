package dev.weir.policy.shell;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Follows the text that PowerShell or {@code cmd} is given, as far as it is plain commands. */
final class WindowsShells {
  private static final Set<String> PROGRAMS =
      Arguments.names("pwsh powershell cmd iex invoke-expression");
  private static final List<String> VALUED =
      List.of(
          "-executionpolicy",
          "-ep",
          "-windowstyle",
          "-workingdirectory",
          "-wd",
          "-inputformat",
          "-outputformat",
          "-version",
          "-configurationname",
          "-settingsfile");

  /** In PowerShell these are names for cmdlets, whose options are not those of the Unix tools. */
  private static final Set<String> REMOVE_ITEM = Arguments.names("rm ri del erase rd rmdir");

  private static final Pattern PROGRAM = Pattern.compile("[A-Za-z.\\\\/][^$*?(\\[]*+");
  private static final Pattern SWITCHES = Pattern.compile("(?i)(rd|rmdir|del|erase)(/.*+)");
  private static final Pattern CMD_PREFIX =
      Pattern.compile("(?i)^(?:@|(?:if (?:not )?exist \\S++|do|else|call|start(?: /\\w++)*+) )");

  private final Shell shell;
  private final SimpleCommand call;
  private final Context context;
  private final boolean cmd;

  WindowsShells(Shell shell, SimpleCommand call, Context context) {
    this.shell = shell;
    this.call = call;
    this.context = context.inferring().nested();
    this.cmd = call.program().equals("cmd");
  }

  static boolean lists(String program) {
    return PROGRAMS.contains(program);
  }

  String follow() {
    String text = cmd ? textForCmd() : textForPowerShell();
    if (Interpreters.isDownload(text)) {
      shell.calls.reportDownloadRun();
    } else if (context.tooDeep()) {
      shell.findings.hazard(Hazard.TOO_DEEP, call.text());
    } else {
      shell.budget.spend(5L * Budget.ITEM * text.length());
      if (!cmd) {
        new InlineCode(shell, call, Code.of(Code.Language.POWERSHELL, text)).follow(context);
      }
      return shell.variables.isolated(() -> run(text));
    }
    return Unknowns.OUTPUT;
  }

  private String textForCmd() {
    List<String> words = call.arguments();
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).matches("(?i)//?[ckr]")) {
        return String.join(" ", Arguments.from(words, i + 1));
      }
    }
    return shell.files.read("-", call.input());
  }

  private String textForPowerShell() {
    List<String> words = call.arguments();
    int next = 0;
    while (next < words.size() && words.get(next).matches("(--?|/)[A-Za-z]++")) {
      String option = words.get(next++).toLowerCase(Locale.ROOT).replaceFirst("^(--|/)", "-");
      String value = next < words.size() ? words.get(next) : "";
      if ("-command".startsWith(option)) {
        break;
      } else if ("-file".startsWith(option)) {
        return shell.files.read(value, call.input());
      } else if ("-encodedcommand".startsWith(option) || option.equals("-ec")) {
        return decoded(value);
      } else if (VALUED.stream().anyMatch(name -> name.startsWith(option))) {
        next++;
      }
    }
    String text = String.join(" ", Arguments.from(words, next));
    return text.isEmpty() || text.equals("-")
        ? shell.files.read("-", call.input())
        : text.endsWith(".ps1") && !text.contains(" ") ? shell.files.read(text, null) : text;
  }

  private String decoded(String base64) {
    try {
      return new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_16LE);
    } catch (IllegalArgumentException e) {
      shell.findings.hazard(Hazard.UNKNOWN_CODE, call.text());
      return "";
    }
  }

  private String run(String text) {
    String output = "";
    String marks = "";
    for (WindowsLexer.Piece piece : WindowsLexer.pieces(text, cmd)) {
      for (String path : piece.written()) {
        shell.findings.write(shell.show(path), shell.directories.places(path), call);
      }
      shell.budget.spend(Budget.SCRIPT);
      List<String> words = commandIn(piece.words());
      if (!words.isEmpty()) {
        output = shell.calls.call(words, context.reading(piece.piped() ? output : null));
        marks = Unknowns.marksIn(marks + output);
      }
    }
    // A value in parentheses or in a variable may go into any request of the same text.
    if (!marks.isEmpty() && text.toLowerCase(Locale.ROOT).matches("(?s).*(-body|upload).*")) {
      Transfer transfer = new Transfer(shell);
      transfer.header(marks);
      transfer.report(call.text());
    }
    return Unknowns.OUTPUT + marks;
  }

  /** The words from the program's name on, or none if the piece is only an expression. */
  private List<String> commandIn(List<String> piece) {
    boolean assigns = piece.size() > 2 && piece.get(1).equals("=");
    List<String> words = Arguments.from(piece, assigns ? 2 : 0);
    if (cmd && !words.isEmpty()) {
      Matcher prefix =
          CMD_PREFIX.matcher(
              words.stream().map(word -> word.replace(' ', '_')).collect(Collectors.joining(" ")));
      int skipped =
          prefix.lookingAt() ? (int) prefix.group().chars().filter(c -> c == ' ').count() : 0;
      words = Arguments.from(words, skipped);
    }
    String first = words.isEmpty() ? "" : words.get(0).replaceFirst("^@", "");
    List<String> rest = Arguments.from(words, 1);
    Matcher switches = SWITCHES.matcher(first);
    if (cmd && switches.matches()) {
      return Arguments.prepend(switches.group(1), Arguments.prepend(switches.group(2), rest));
    } else if (!cmd && REMOVE_ITEM.contains(first.toLowerCase(Locale.ROOT))) {
      return Arguments.prepend("Remove-Item", rest);
    }
    return PROGRAM.matcher(first).matches() && !Unknowns.in(first)
        ? Arguments.prepend(first, rest)
        : List.of();
  }
}
