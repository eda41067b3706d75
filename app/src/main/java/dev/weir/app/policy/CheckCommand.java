package dev.weir.app.policy;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.InputFiles;
import dev.weir.app.cli.JsonLines;
import dev.weir.app.cli.LabelledLines;
import dev.weir.app.cli.Subcommand;
import dev.weir.app.cli.Terminal;
import dev.weir.engine.ActionJudge;
import dev.weir.engine.Delivery;
import dev.weir.engine.Grants;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.InvalidRecordException;
import dev.weir.verdicts.Wire;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code weir check}. */
@Command(
    name = "check",
    description = "Judge a command, a host or a tool call, with no Kafka. Nothing is run.",
    footer = {
      "%nExamples:",
      "  weir check --command 'git push --force'",
      "  weir check --config weir.yaml --scope team-a --host api.example.com",
      "  weir check --tool send_email --arguments '{\"to\": \"ann@example.com\"}'",
      "  weir check --json --jsonl actions.jsonl"
    })
public final class CheckCommand extends Subcommand {
  @Option(
      names = "--scope",
      paramLabel = "S",
      description = "The scope whose policy applies; with --jsonl, where a line has none.")
  private @Nullable String scope;

  @Option(
      names = "--audience",
      paramLabel = "S",
      split = ",",
      description = "With --host: further scopes whose egress rules apply.")
  private List<String> audience = new ArrayList<>();

  @Option(names = "--arguments", paramLabel = "JSON", description = "With --tool: an object.")
  private @Nullable String arguments;

  @Option(
      names = "--cwd",
      paramLabel = "DIR",
      description = "The folder in which it would run; with --jsonl, where a line has none.")
  private @Nullable Path cwd;

  @ArgGroup(multiplicity = "1")
  private Subject subject;

  private boolean allAllowed = true;

  static final class Subject {
    @Option(names = "--command", paramLabel = "TEXT", description = "Shell text.")
    @Nullable String command;

    @Option(names = "--host", paramLabel = "NAME", description = "A host name or IP address.")
    @Nullable String host;

    @Option(names = "--tool", paramLabel = "NAME", description = "A tool's name.")
    @Nullable String tool;

    @Option(
        names = "--jsonl",
        paramLabel = "FILE",
        description = "One action a line; - is standard input.")
    @Nullable String file;
  }

  @Override
  public Integer call() {
    if (!audience.isEmpty() && subject.host == null) {
      throw new CommandException("--audience needs --host");
    }
    if (arguments != null && subject.tool == null) {
      throw new CommandException("--arguments needs --tool");
    }
    ActionJudge judge = readSetup().judge();
    if (subject.file != null) {
      List<String> files = List.of(subject.file);
      InputFiles.requireReadable(files);
      JsonLines.forEach(
          files,
          terminal(),
          line ->
              check(judge, scoped(LabelledLines.withoutAnswer(line, Action.FIELDS)), line.place()));
    } else {
      Action action = withOptions(given());
      check(judge, Wire.encode(action), action.id());
    }
    return allAllowed ? ExitStatus.OK : ExitStatus.HELD;
  }

  private byte[] scoped(byte[] line) {
    if (scope == null && cwd == null) {
      return line;
    }
    try {
      Action action = Action.parse(line);
      return Wire.encode(withOptions(action));
    } catch (InvalidRecordException e) {
      return line; // The judge denies it, with the cause.
    }
  }

  private Action given() {
    if (subject.tool == null) {
      String id = subject.command != null ? "command" : "host";
      return new Action(id, null, subject.command, subject.host, audience, null);
    }
    try {
      return Action.ofTool("tool", null, subject.tool, Objects.requireNonNullElse(arguments, "{}"));
    } catch (IllegalArgumentException e) {
      throw new CommandException("--" + e.getMessage());
    }
  }

  private Action withOptions(Action action) {
    Action scoped = action.scope() == null ? action.withScope(scope) : action;
    return scoped.cwd() == null && cwd != null
        ? scoped.withCwd(cwd.toAbsolutePath().normalize().toString())
        : scoped;
  }

  private void check(ActionJudge judge, byte[] action, String place) {
    ActionDecision decision =
        judge.judge(new Delivery(null, action, place), Grants.NONE).decision();
    allAllowed &= decision.decision() == ActionDecision.Outcome.ALLOW;
    if (json()) {
      terminal().json(decision);
      return;
    }
    Terminal.Style style =
        switch (decision.decision()) {
          case ALLOW -> Terminal.Style.GREEN;
          case REQUIRE_APPROVAL -> Terminal.Style.YELLOW;
          case DENY -> Terminal.Style.RED;
        };
    String id = subject.file == null ? "" : "  " + decision.id();
    String reason = decision.reason() == null ? "" : "  " + decision.reason();
    String matched = decision.matched() == null ? "" : ": " + decision.matched();
    terminal()
        .result(
            terminal().styled(style, decision.decision().wireName())
                + Terminal.safe(id + reason + matched));
  }
}
