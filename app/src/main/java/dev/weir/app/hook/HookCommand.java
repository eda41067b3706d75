package dev.weir.app.hook;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.Subcommand;
import picocli.CommandLine.Command;

/** {@code weir hook}. */
@Command(name = "hook")
public final class HookCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new CommandException("this command is not built yet");
  }
}
