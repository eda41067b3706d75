package dev.weir.app.hook;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Subcommand;
import dev.weir.hooks.Agent;
import dev.weir.hooks.Hook;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code weir hook}. The launcher runs it without picocli when an agent's name comes first. */
@Command(
    name = "hook",
    description = "Answer one event of a coding agent; weir connect has the agent run this.",
    footer = {
      "%nIt reads the event on standard input, prints the agent's own kind of JSON, and",
      "exits with 0. Whatever Weir cannot check is held.",
      "%nExample:",
      "  weir hook codex < event.json"
    })
public final class HookCommand extends Subcommand {
  @Parameters(
      paramLabel = "AGENT",
      converter = AgentName.class,
      description = "One of: ${COMPLETION-CANDIDATES}.")
  private Agent agent;

  @Option(names = "--scope", description = "Whose policy applies. Default: the token's first.")
  private @Nullable String scope;

  @Option(
      names = "--deadline",
      paramLabel = "SECONDS",
      description =
          "Hold the event after this long. Keep it below the agent's own time-out. Default:"
              + " ${DEFAULT-VALUE}.")
  private int deadline = Hook.DEFAULT_DEADLINE_SECONDS;

  @Override
  public Integer call() {
    if (deadline < 1) {
      throw new CommandException("--deadline must be at least 1, but is " + deadline);
    }
    Hook hook = new Hook(agent, scope, Duration.ofSeconds(deadline), terminal().env());
    terminal().result(hook.answer(terminal().in()));
    return ExitStatus.OK;
  }
}
