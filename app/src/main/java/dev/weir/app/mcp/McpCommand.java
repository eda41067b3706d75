package dev.weir.app.mcp;

import dev.weir.app.cli.Subcommand;
import dev.weir.app.cli.Terminal;
import dev.weir.mcp.McpMain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code weir mcp}: its help, and its way in for callers other than the launcher. */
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
  private @Nullable String port;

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
      paramLabel = "SECONDS",
      description = "How long a call waits for a reviewer. Default: 50.")
  private @Nullable String wait;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for Weir. Default: 30.")
  private @Nullable String timeout;

  @Override
  public Integer call() throws InterruptedException {
    List<String> args = new ArrayList<>();
    add(args, "--upstream=", upstream);
    headers.forEach(header -> add(args, "--header=", header));
    add(args, "--listen=", port);
    add(args, "--name=", name);
    add(args, "--scope=", scope);
    add(args, "--session=", session);
    add(args, "--wait=", wait);
    add(args, "--timeout=", timeout);
    args.add("--");
    args.addAll(command);
    Terminal terminal = terminal();
    return McpMain.run(args, terminal.env(), terminal.in(), terminal.out(), terminal.err());
  }

  private static void add(List<String> args, String option, @Nullable String value) {
    if (value != null) {
      args.add(option + value);
    }
  }
}
