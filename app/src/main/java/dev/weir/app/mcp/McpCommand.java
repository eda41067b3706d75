package dev.weir.app.mcp;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Subcommand;
import dev.weir.app.cli.Terminal;
import dev.weir.mcp.Relay;
import dev.weir.mcp.RelaySettings;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code weir mcp}. */
@Command(
    name = "mcp",
    description = "Stand in front of an MCP server: check its calls, and screen what it says.",
    customSynopsis = {
      "weir mcp [OPTIONS] -- COMMAND...",
      "       weir mcp [OPTIONS] --upstream URL [--header 'NAME: VALUE']..."
    },
    sortOptions = false,
    footer = {
      "%nGive this command to your MCP client in place of the server's own. It finds Weir by"
          + " WEIR_URL and WEIR_TOKEN, or else finds a running `weir dev`.",
      "%nExamples:",
      "  weir mcp -- npx -y @modelcontextprotocol/server-filesystem ~/notes",
      "  weir mcp --listen 8430 --upstream https://example.com/mcp"
    })
public final class McpCommand extends Subcommand {
  @Parameters(paramLabel = "COMMAND", description = "Starts a server that speaks stdio.")
  private List<String> command = new ArrayList<>();

  @Option(
      names = "--upstream",
      paramLabel = "URL",
      description = "A server that speaks Streamable HTTP.")
  private @Nullable String upstream;

  @Option(
      names = "--header",
      paramLabel = "'NAME: VALUE'",
      description = "Sent to that server. $${VARIABLE} is taken from the environment.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--listen",
      paramLabel = "PORT",
      description = "Serve http://127.0.0.1:PORT/mcp in place of stdio. 0 takes a free port.")
  private @Nullable Integer port;

  @Option(
      names = "--name",
      paramLabel = "SERVER",
      description = "The policy then knows each tool as mcp__SERVER__TOOL.")
  private @Nullable String name;

  @Option(names = "--scope", description = "The policy's scope. Default: the token's first.")
  private @Nullable String scope;

  @Option(
      names = "--session",
      description = "Weir's session. Default: one for all the relays that a client starts.")
  private @Nullable String session;

  @Option(
      names = "--wait",
      paramLabel = "DURATION",
      description = "How long a call waits for a reviewer. Default: 50s.")
  private Duration wait = Duration.ofSeconds(50);

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "How long to wait for Weir. Default: 30s.")
  private Duration timeout = Duration.ofSeconds(30);

  @Override
  public Integer call() throws InterruptedException {
    return run(terminal());
  }

  int run(Terminal terminal) throws InterruptedException {
    RelaySettings settings = settings(terminal.env());
    try (Relay relay = new Relay(settings, line -> terminal.note("weir mcp: " + line))) {
      Runtime.getRuntime().addShutdownHook(new Thread(relay::close));
      if (port == null) {
        return relay.serve(terminal.in(), terminal.out());
      }
      terminal.result("ready url=" + relay.listen());
      Thread.currentThread().join(); // Only a signal ends it.
      return ExitStatus.OK;
    }
  }

  private RelaySettings settings(Map<String, String> env) {
    try {
      return new RelaySettings(
          command,
          upstream == null ? null : new URI(upstream.strip()),
          RelaySettings.parseHeaders(headers, env),
          port,
          name,
          scope,
          session,
          wait,
          timeout,
          env);
    } catch (URISyntaxException e) {
      throw new CommandException("--upstream is no URL: " + e.getReason());
    } catch (IllegalArgumentException e) {
      throw new CommandException(e.getMessage() + "; see weir mcp --help");
    }
  }
}
