package dev.weir.policy.shell;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Interpreters of other languages: where their code comes from, and what it plainly does. */
final class Interpreters {
  private static final Pattern VERSION = Pattern.compile("(?<![\\d.])[\\d.]++$");
  private static final Table PROGRAMS =
      new Table("interpreters.txt", "code module", "language operands");
  private static final Pattern ENDLESS_FORK =
      Pattern.compile(
          "fork(\\(\\))?\\s++while\\s++(fork|1|true)"
              + "|while\\W{1,4}(1|True)\\W{1,16}(os\\.)?fork\\b|loop\\s*+\\{\\s*+fork\\s*+\\}");

  private Interpreters() {}

  static boolean lists(String program) {
    return PROGRAMS.lists(withoutVersion(program));
  }

  /** Returns the marks for what the code may print. */
  static String follow(SimpleCommand call, Shell shell, Context context) {
    Table.Match interpreter =
        PROGRAMS.findLeading(withoutVersion(call.program()), call.arguments());
    if (interpreter == null) {
      return "";
    }
    Code.Language language =
        Code.Language.valueOf(interpreter.row().one("language", "other").toUpperCase(Locale.ROOT));
    StringBuilder marks = new StringBuilder();
    for (String text : codeOf(interpreter, call, shell, context)) {
      if (isDownload(text)) {
        shell.calls.reportDownloadRun();
      } else if (text.contains("fork") && ENDLESS_FORK.matcher(text).find()) {
        shell.findings.hazard(Hazard.FORK_BOMB, call.text());
      } else if (!text.equals(Unknowns.OUTPUT)) {
        marks.append(new InlineCode(shell, call, Code.of(language, text)).follow(context));
      }
    }
    return marks.toString();
  }

  private static List<String> codeOf(
      Table.Match interpreter, SimpleCommand call, Shell shell, Context context) {
    Arguments arguments = interpreter.arguments();
    List<String> operands = arguments.operands();
    if (interpreter.has("module")) {
      // All that follows the module's name is the module's own.
      List<String> words = call.arguments();
      String module = interpreter.values("module").stream().findFirst().orElse("");
      if (words.contains(module)) {
        runTool(Arguments.from(words, words.indexOf(module)), shell, context);
      }
      return List.of();
    }
    List<String> code = interpreter.values("code");
    if (!code.isEmpty()) {
      return code;
    }
    boolean onInput = operands.isEmpty() || arguments.has("-") || arguments.has("--");
    if (!onInput && interpreter.row().get("operands").contains("code")) {
      return List.of(operands.get(0));
    }
    if (!onInput
        && interpreter.row().get("operands").contains("urls")
        && Addresses.isUrl(operands.get(0))) {
      return List.of(Unknowns.DOWNLOAD);
    }
    if (!onInput) {
      runTool(operands, shell, context);
    }
    return List.of(shell.files.read(onInput ? "-" : operands.get(0), call.input()));
  }

  /** A script or module that the rules know, such as {@code manage.py}, is judged as a program. */
  private static void runTool(List<String> words, Shell shell, Context context) {
    String name = SimpleCommand.programOf(words.get(0));
    boolean isTool = Packs.lists(name) || Network.lists(name) || name.equals("rimraf");
    if (isTool && !lists(name) && shell.files.saved(words.get(0)) == null) {
      shell.calls.callWrapped(words, context.inferring());
    }
  }

  /** A downloaded value inside code that the text spells out is taken for data. */
  static boolean isDownload(String code) {
    return code.contains(Unknowns.DOWNLOAD) || (code.length() <= 2 && Unknowns.downloadIn(code));
  }

  private static String withoutVersion(String program) {
    boolean versioned =
        !program.isEmpty() && Character.isDigit(program.charAt(program.length() - 1));
    return versioned ? VERSION.matcher(program).replaceFirst("") : program;
  }
}
