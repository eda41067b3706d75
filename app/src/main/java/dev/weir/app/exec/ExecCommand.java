package dev.weir.app.exec;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.Subcommand;
import picocli.CommandLine.Command;

/** {@code weir exec}. */
@Command(name = "exec")
public final class ExecCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new CommandException("this command is not built yet");
  }
}
