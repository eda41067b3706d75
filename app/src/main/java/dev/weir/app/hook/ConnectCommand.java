package dev.weir.app.hook;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Subcommand;
import dev.weir.app.cli.Terminal;
import dev.weir.hooks.Agent;
import dev.weir.hooks.connect.Change;
import dev.weir.hooks.connect.CodexTerminals;
import dev.weir.hooks.connect.ConnectException;
import dev.weir.hooks.connect.HookSettings;
import dev.weir.hooks.connect.IgnoredSettings;
import dev.weir.hooks.connect.Launcher;
import dev.weir.hooks.connect.McpServers;
import dev.weir.hooks.connect.Probe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code weir connect}. */
@Command(
    name = "connect",
    description = "Put Weir into a coding agent's hooks, or before a file's MCP servers.",
    footer = {
      "%nIt keeps all else in each file, and ends by sending a harmless probe to Weir.",
      "%nExamples:",
      "  weir connect claude-code",
      "  weir connect codex --user --mcp ~/.codex/config.toml",
      "  weir connect --mcp .cursor/mcp.json",
      "  weir connect gemini --undo"
    })
public final class ConnectCommand extends Subcommand {
  @Parameters(
      paramLabel = "AGENT",
      converter = AgentName.class,
      arity = "0..1",
      description = "One of: ${COMPLETION-CANDIDATES}.")
  private @Nullable Agent agent;

  @Option(names = "--user", description = "Change your own settings, for every project.")
  private boolean user;

  @Option(
      names = "--project",
      paramLabel = "DIR",
      description = "The project whose settings to change. Default: this folder.")
  private @Nullable Path project;

  @Option(
      names = "--mcp",
      paramLabel = "FILE",
      description = "Wrap the servers of this MCP configuration, in JSON or TOML. Repeatable.")
  private List<Path> mcpFiles = new ArrayList<>();

  @Option(
      names = "--server",
      paramLabel = "NAME",
      description = "Only this server of that file. Repeatable.")
  private List<String> servers = new ArrayList<>();

  @Option(names = "--scope", description = "Whose policy applies. Default: the token's first.")
  private @Nullable String scope;

  @Option(names = "--print", description = "Print each file as it would be, and change nothing.")
  private boolean print;

  @Option(names = "--undo", description = "Take Weir out again.")
  private boolean undo;

  private record Written(String file, boolean changed) {}

  @Override
  public Integer call() {
    checkOptions();
    Launcher launcher = new Launcher(launcherPath(), scope);
    HookSettings hooks = agent == null ? null : new HookSettings(agent, launcher);
    try {
      // All are worked out first, so that a file that cannot be read leaves the others alone.
      for (Change change : changes(hooks, new McpServers(launcher, Set.copyOf(servers)))) {
        apply(change);
      }
    } catch (ConnectException e) {
      throw new CommandException(String.valueOf(e.getMessage()), e);
    }
    if (!print && !undo) {
      probe(hooks, launcher);
    }
    return ExitStatus.OK;
  }

  private void checkOptions() {
    if (agent == null && (mcpFiles.isEmpty() || user || project != null)) {
      throw new CommandException(
          "name an agent: claude-code, codex or gemini; or give only --mcp FILE");
    }
    if (user && project != null) {
      throw new CommandException("give --user or --project, not both");
    }
    if (project != null && !Files.isDirectory(project)) {
      throw new CommandException(project + " is not a folder");
    }
    if (!servers.isEmpty() && mcpFiles.isEmpty()) {
      throw new CommandException("--server needs --mcp FILE");
    }
    if (scope != null && scope.isBlank()) {
      throw new CommandException("--scope needs a name");
    }
  }

  private List<Change> changes(@Nullable HookSettings hooks, McpServers mcp) {
    List<Change> changes = new ArrayList<>();
    if (hooks != null) {
      Path file = settingsFile(hooks);
      changes.add(undo ? hooks.undo(file) : hooks.connect(file));
    }
    for (Path file : mcpFiles) {
      changes.add(undo ? mcp.undo(file) : mcp.wrap(file));
    }
    if (hooks != null && agent == Agent.CODEX) {
      Path file = settingsFile(hooks);
      Change terminals = undo ? CodexTerminals.undo(file) : CodexTerminals.switchOff(file);
      changes.add(terminals);
      if (terminals.isNeeded() && !undo) {
        terminal().note(CodexTerminals.explanation(terminals.file()));
      }
      // Unless it was named, this file is not printed, so that what is printed is the hooks' JSON.
      return Change.joined(changes).stream()
          .filter(change -> !print || !change.equals(terminals))
          .toList();
    }
    return Change.joined(changes);
  }

  private Path settingsFile(HookSettings hooks) {
    Path folder = Objects.requireNonNullElse(project, Path.of("")).toAbsolutePath().normalize();
    return user ? hooks.userFile(terminal().env()) : hooks.projectFile(folder);
  }

  private void apply(Change change) {
    if (print) {
      terminal().note(change.file() + ":");
      terminal().content(change.text());
    } else {
      change.write();
      String same = undo ? "Weir is not in " : "Weir is already in ";
      String done = undo ? "Took Weir out of " : "Put Weir into ";
      if (json()) {
        terminal().json(new Written(change.file().toString(), change.isNeeded()));
      } else {
        terminal().result(Terminal.safe((change.isNeeded() ? done : same) + change.file()));
      }
    }
    change.notes().forEach(terminal()::note);
  }

  private void probe(@Nullable HookSettings hooks, Launcher launcher) {
    try {
      if (hooks != null) {
        IgnoredSettings.check(hooks.agent(), settingsFile(hooks));
        terminal().note(hooks.nextStep());
        Probe.through(hooks);
      }
      if (!mcpFiles.isEmpty()) {
        Probe.throughRelay(launcher);
      }
    } catch (ConnectException e) {
      throw new CommandException(
          "the settings are written, but the probe did not pass. " + e.getMessage(), e);
    }
    terminal().note("A harmless probe went through Weir, and passed.");
  }

  private static Path launcherPath() {
    String path = System.getProperty("weir.launcher");
    if (path == null) {
      throw new CommandException("run this through the weir launcher, which agents will run too");
    }
    return Path.of(path).toAbsolutePath().normalize();
  }
}
