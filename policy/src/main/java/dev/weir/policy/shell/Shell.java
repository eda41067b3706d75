package dev.weir.policy.shell;

import dev.weir.verdicts.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A simulated shell, which follows one command without running it. Each of its parts returns what
 * would be written to standard output, with {@link Unknowns} for what cannot be known.
 */
final class Shell {
  final Budget budget;
  final Variables variables;
  final SavedFiles files;
  final Directories directories = new Directories(this);
  final Network network = new Network(this);
  final Secrets secrets = new Secrets(this);
  final Walker walker = new Walker(this);
  final CommandFollower calls = new CommandFollower(this);
  final Scripts scripts = new Scripts(this);
  final Definitions definitions = new Definitions(this);
  final Unknowns unknowns;
  final Findings findings;

  private Shell(String command, Budget budget, Findings findings) {
    this.budget = budget;
    this.variables = new Variables(budget);
    this.files = new SavedFiles(budget);
    this.unknowns = new Unknowns(command);
    this.findings = findings;
  }

  /** Reports each simple command that the text would run, and whatever prevents knowing them. */
  static void unwrap(String command, Findings findings) {
    unwrap(command, null, new Budget(), findings);
  }

  /**
   * @param cwd the folder that the text starts in, if that is known
   */
  static void unwrap(String command, @Nullable String cwd, Budget budget, Findings findings) {
    Shell shell = new Shell(command, budget, findings);
    try {
      for (String reading : readings(command)) {
        shell.directories.startIn(cwd);
        shell.walker.walk(ShellParser.parse(reading, shell.budget), Context.TOP);
        shell.definitions.walkUnused();
      }
    } catch (UnknownEffectException e) {
      findings.hazard(e.hazard(), null);
    }
  }

  /** The text for people and patterns, with unknown parts as they were written. */
  String show(String text) {
    return unknowns.show(text, budget).replace('\0', ' ');
  }

  void report(Assignment assignment, boolean forCommand) {
    findings.setting(assignment.name(), show(assignment.value()), forCommand);
    network.setting(assignment.name(), assignment.value());
  }

  /**
   * Returns the text with CRLF read as LF. A real shell would not continue a CRLF line after a
   * backslash, so such text is returned in that reading too.
   */
  private static List<String> readings(String command) {
    String text = Text.withoutBom(command);
    if (!text.contains("\r\n") || text.replace("\r\n", "").contains("\n")) {
      return List.of(text);
    }
    String meant = text.replace("\r\n", "\n");
    return meant.contains("\\\n")
        ? List.of(meant, meant.replace("\\\n", "\\\r\n"))
        : List.of(meant);
  }
}
