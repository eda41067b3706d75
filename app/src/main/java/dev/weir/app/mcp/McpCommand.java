package dev.weir.app.mcp;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.Subcommand;
import picocli.CommandLine.Command;

/** {@code weir mcp}. */
@Command(name = "mcp")
public final class McpCommand extends Subcommand {
  @Override
  public Integer call() {
    throw new CommandException("this command is not built yet");
  }
}
