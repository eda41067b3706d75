package dev.weir.app.exec;

import dev.weir.app.cli.Subcommand;
import dev.weir.app.cli.Terminal;
import dev.weir.sandbox.Caller;
import dev.weir.sandbox.ExecMain;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code weir exec}: its help, and its way in for callers other than the launcher. */
@Command(
    name = "exec",
    description = "Check a command, run it in its scope's sandbox, and screen its output.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    footer = {
      "%nIt needs Linux, bubblewrap, socat and a running Weir.",
      "%nExamples:",
      "  weir exec -- npm test",
      "  weir exec --scope team-a --workspace project -- sh -c 'make && make check'",
      "%nExit status: the command's own, or 122 not allowed; 123 it succeeded, but its",
      "output is withheld or incomplete; 124 out of time; 125 it could not be run."
    })
public final class ExecCommand extends Subcommand {
  @Option(
      names = "--scope",
      paramLabel = "S",
      description = "Whose policy and home to use. Default: the token's first scope, or the floor.")
  private @Nullable String scope;

  @Option(names = "--session", paramLabel = "ID", description = "The agent's session.")
  private @Nullable String session;

  @Option(
      names = "--workspace",
      paramLabel = "DIR",
      description = "The folder that the command may change. Default: the current one.")
  private @Nullable String workspace;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description = "How long to wait for each approval. Default: 300.")
  private @Nullable String wait;

  @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "A program and its arguments.")
  private List<String> command;

  @Override
  public Integer call() throws InterruptedException {
    List<String> args = new ArrayList<>();
    add(args, "--scope=", scope);
    add(args, "--session=", session);
    add(args, "--workspace=", workspace);
    add(args, "--wait=", wait);
    args.add("--");
    args.addAll(command);
    Terminal terminal = terminal();
    return ExecMain.run(
        args,
        new Caller(
            terminal.env(), Channels.newChannel(terminal.in()), terminal.out(), terminal.err()));
  }

  private static void add(List<String> args, String option, @Nullable String value) {
    if (value != null) {
      args.add(option + value);
    }
  }
}
