package dev.weir.app.hook;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.Subcommand;
import picocli.CommandLine.Command;

/** {@code weir connect}. */
@Command(name = "connect")
public final class ConnectCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new CommandException("this command is not built yet");
  }
}
