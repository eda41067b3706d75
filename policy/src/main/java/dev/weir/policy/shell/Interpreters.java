package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Interpreters of other languages. Their code is not read, but where it comes from is checked. */
final class Interpreters {
  private static final Pattern NAME =
      Pattern.compile("(python|pypy|perl|ruby|php|lua)[\\d.]*+|node|nodejs|pwsh|powershell");
  private static final Set<String> CODE = Arguments.names("-c -e -E --eval --print -Command");
  private static final Set<String> VALUED = Arguments.names("-c -e -E --eval --print -m -W -X -r");
  private static final Pattern ENDLESS_FORK =
      Pattern.compile(
          "fork(\\(\\))?\\s++while\\s++(fork|1|true)"
              + "|while\\W{1,4}(1|True)\\W{1,16}(os\\.)?fork\\b|loop\\s*+\\{\\s*+fork\\s*+\\}");

  private Interpreters() {}

  static void check(Call call, Shell shell) {
    if (!NAME.matcher(call.program()).matches()) {
      return;
    }
    Arguments arguments = Arguments.leading(call.arguments(), VALUED, 0);
    List<String> code = new ArrayList<>(arguments.values(CODE));
    if (call.program().startsWith("php")) {
      code.addAll(arguments.values(Set.of("-r")));
    }
    if (code.isEmpty() && !arguments.has("-m")) {
      List<String> operands = arguments.operands();
      String script =
          operands.isEmpty() || arguments.has("-") || arguments.has("--") ? "-" : operands.get(0);
      code.add(shell.files.read(script, call.input()));
    }
    for (String text : code) {
      if (isDownload(text)) {
        shell.calls.reportDownloadRun();
      } else if (text.contains("fork") && ENDLESS_FORK.matcher(text).find()) {
        shell.findings.hazard(Hazard.FORK_BOMB, call.text());
      }
    }
  }

  /** A downloaded value inside code that the text spells out is taken for data. */
  private static boolean isDownload(String code) {
    return code.contains(Unknowns.DOWNLOAD) || (code.length() <= 2 && Unknowns.downloadIn(code));
  }
}
