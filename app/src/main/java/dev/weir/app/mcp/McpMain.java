package dev.weir.app.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.app.Weir;
import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Terminal;
import dev.weir.yaml.Durations;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Starts {@code weir mcp} without loading the other commands, since a client waits for it. */
public final class McpMain {
  private McpMain() {}

  public static void main(String[] args) throws InterruptedException {
    McpCommand command = new McpCommand();
    try {
      new CommandLine(command)
          .registerConverter(Duration.class, Durations::parse)
          .setExpandAtFiles(false)
          .parseArgs(args);
    } catch (CommandLine.ParameterException e) {
      // The whole command line knows --help, and words the errors.
      Weir.main(Stream.concat(Stream.of("mcp"), Stream.of(args)).toArray(String[]::new));
      return;
    }
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    // Standard output is for the protocol alone.
    System.setOut(System.err);
    Terminal terminal = new Terminal(System.in, out, System.err, System.getenv(), false);
    try {
      System.exit(command.run(terminal));
    } catch (CommandException | UncheckedIOException e) {
      terminal.note("weir: " + e.getMessage());
      System.exit(ExitStatus.FAILED);
    }
  }
}
