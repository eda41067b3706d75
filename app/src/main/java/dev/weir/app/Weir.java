package dev.weir.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Invocation;
import dev.weir.app.cli.Terminal;
import dev.weir.app.compare.CompareCommand;
import dev.weir.app.demo.DemoCommand;
import dev.weir.app.eval.EvalCommand;
import dev.weir.app.exec.ExecCommand;
import dev.weir.app.hook.ConnectCommand;
import dev.weir.app.hook.HookCommand;
import dev.weir.app.mcp.McpCommand;
import dev.weir.app.policy.CheckCommand;
import dev.weir.app.policy.PolicyCommand;
import dev.weir.app.policy.ProvisionCommand;
import dev.weir.app.review.LabelCommand;
import dev.weir.app.review.RescreenCommand;
import dev.weir.app.review.ReviewCommand;
import dev.weir.app.screen.ScanCommand;
import dev.weir.app.screen.SendCommand;
import dev.weir.app.serve.ConsoleCommand;
import dev.weir.app.serve.DevCommand;
import dev.weir.app.serve.RunCommand;
import dev.weir.app.serve.ShadowCommand;
import dev.weir.client.WeirException;
import dev.weir.console.ConsoleException;
import dev.weir.topology.SetupException;
import dev.weir.yaml.Durations;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "weir",
    description = "Screens outside content for prompt injection before an AI agent reads it.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DemoCommand.class,
      DevCommand.class,
      RunCommand.class,
      ShadowCommand.class,
      ConnectCommand.class,
      HookCommand.class,
      McpCommand.class,
      ExecCommand.class,
      SendCommand.class,
      ScanCommand.class,
      EvalCommand.class,
      CompareCommand.class,
      ReviewCommand.class,
      RescreenCommand.class,
      LabelCommand.class,
      ConsoleCommand.class,
      CheckCommand.class,
      PolicyCommand.class,
      ProvisionCommand.class
    },
    footer = {
      "%nExamples:",
      "  weir demo                         see the whole path, with no set-up",
      "  weir scan --source web page.html  screen a file, with no Kafka",
      "  weir scan --help                  help for one command",
      "%nExit status: 0 done and nothing held; 1 something is strict, unscreened or not",
      "allowed; 2 the command could not do its job."
    })
public final class Weir implements Invocation {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "The YAML configuration. Default: $WEIR_CONFIG, or none.")
  private @Nullable Path config;

  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON Lines.")
  private boolean json;

  @SuppressWarnings("UnusedVariable") // picocli acts on it.
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  private boolean help;

  @SuppressWarnings("UnusedVariable") // picocli acts on it.
  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  private boolean version;

  private final Terminal terminal;

  private Weir(Terminal terminal) {
    this.terminal = terminal;
  }

  public static void main(String[] args) {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    // Standard output is for results, so what a library prints goes to standard error.
    System.setOut(err);
    Terminal terminal = new Terminal(System.in, out, err, System.getenv(), isWatched());
    int status;
    try (AutoCloseable unused = OutOfMemoryExit.watch()) {
      PluginJars.requireReadable();
      status = run(terminal, args);
    } catch (Exception | Error e) {
      status = failed(terminal, e);
    }
    System.exit(status);
  }

  /** Runs one command, and returns its exit status. */
  public static int run(Terminal terminal, String... args) {
    CommandLine line =
        new CommandLine(new Weir(terminal))
            .registerConverter(Duration.class, Weir::duration)
            .setCaseInsensitiveEnumValuesAllowed(true)
            // A command or file name that starts with @ is not a file of arguments.
            .setExpandAtFiles(false)
            .setOut(new PrintWriter(terminal.out(), true, UTF_8))
            .setErr(new PrintWriter(terminal.err(), true, UTF_8))
            .setParameterExceptionHandler((fault, given) -> misused(terminal, fault))
            .setExecutionExceptionHandler((fault, command, parsed) -> failed(terminal, fault));
    String release = Weir.class.getPackage().getImplementationVersion();
    line.getCommandSpec().version("weir " + Objects.requireNonNullElse(release, "(unpackaged)"));
    if (args.length == 0) {
      line.usage(line.getErr());
      return ExitStatus.FAILED;
    }
    try {
      return line.execute(args);
    } catch (Error e) {
      // Left to the JVM, this would exit with 1, which means "held".
      return failed(terminal, e);
    }
  }

  @Override
  public Terminal terminal() {
    return terminal;
  }

  @Override
  public @Nullable Path configFile() {
    String fromEnv = terminal.env().getOrDefault("WEIR_CONFIG", "");
    return config != null || fromEnv.isEmpty() ? config : Path.of(fromEnv);
  }

  @Override
  public boolean json() {
    return json;
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 has no Console.isTerminal.
  private static boolean isWatched() {
    return System.console() != null && !"dumb".equals(System.getenv("TERM"));
  }

  private static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }

  private static int misused(Terminal terminal, ParameterException fault) {
    String command = fault.getCommandLine().getCommandSpec().qualifiedName();
    String cause = String.valueOf(fault.getMessage()).replaceFirst("^Error: ", "");
    terminal.note("weir: " + cause + "; see " + command + " --help");
    return ExitStatus.FAILED;
  }

  private static int failed(Terminal terminal, Throwable fault) {
    OutOfMemoryExit.giveWay();
    boolean expected =
        fault instanceof CommandException
            || fault instanceof SetupException
            || fault instanceof WeirException
            || fault instanceof ConsoleException
            || fault instanceof UncheckedIOException;
    String cause = expected ? String.valueOf(fault.getMessage()) : fault.toString();
    terminal.note("weir: " + cause.strip().replaceAll("\\s*\\R\\s*", " "));
    if (terminal.env().containsKey("WEIR_DEBUG")) {
      fault.printStackTrace(terminal.err());
    } else if (!expected) {
      terminal.note("That is a fault in Weir; set WEIR_DEBUG=1 to see where.");
    }
    return ExitStatus.FAILED;
  }
}
