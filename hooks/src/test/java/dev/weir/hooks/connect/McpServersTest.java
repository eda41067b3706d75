package dev.weir.hooks.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.hooks.Agent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McpServersTest {
  private static final Launcher WEIR = new Launcher(Path.of("/opt/weir"), null);
  private static final McpServers ALL = new McpServers(WEIR, Set.of());

  private static final String LOCAL =
      """
      {
        "mcpServers": {
          // The usual one.
          "files": {
            "command": "npx",
            "args": ["-y", "files", "--", "--scope", "a b"],
            "env": {"KEY": "1"}
          },
          "bare": {"command": "serve"}
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void aLocalServerIsWrappedOnceAndComesBackByteForByte() throws IOException {
    Path file = Files.writeString(folder.resolve("mcp.json"), LOCAL);

    ALL.wrap(file).write();
    assertThat(json(file).at("/mcpServers/files/command").asText()).isEqualTo("/opt/weir");
    assertThat(words(json(file).at("/mcpServers/files/args")))
        .containsExactly(
            "mcp", "--name", "files", "--", "npx", "-y", "files", "--", "--scope", "a b");
    assertThat(ALL.wrap(file).isNeeded()).isFalse();

    new McpServers(new Launcher(Path.of("/new/weir"), "team-a"), Set.of("bare")).wrap(file).write();
    assertThat(words(json(file).at("/mcpServers/bare/args")))
        .containsExactly("mcp", "--name", "bare", "--scope", "team-a", "--", "serve");
    assertThat(json(file).at("/mcpServers/files/command").asText()).isEqualTo("/opt/weir");

    ALL.undo(file).write();
    assertThat(file).hasContent(LOCAL);
  }

  @Test
  void aRemoteServersHeadersStayOffTheCommandLine() throws IOException {
    String original =
        """
        {"servers": {
          "a": {"type": "http", "url": "https://a.example/mcp", "headers": {"Authorization": "Bearer s3cret"}},
          "b": {"httpUrl": "https://b.example/mcp", "timeout": 5},
          "old": {"type": "sse", "url": "https://c.example/sse"},
          "signs-in": {"url": "https://d.example/mcp", "oauth": {}}
        }}
        """;
    Path file = Files.writeString(folder.resolve("mcp.json"), original);

    Change wrap = ALL.wrap(file);
    wrap.write();

    JsonNode a = json(file).at("/servers/a");
    assertThat(a.path("type").asText()).isEqualTo("stdio");
    assertThat(words(a.path("args")))
        .endsWith(
            "--upstream", "https://a.example/mcp", "--header", "Authorization: ${WEIR_HEADER_1}");
    assertThat(a.at("/env/WEIR_HEADER_1").asText()).isEqualTo("Bearer s3cret");
    assertThat(wrap.notes())
        .anyMatch(note -> note.startsWith("old is not wrapped"))
        .anyMatch(note -> note.startsWith("signs-in is not wrapped"));
    assertThat(ALL.wrap(file).isNeeded()).isFalse();

    ALL.undo(file).write();
    assertThat(json(file)).isEqualTo(new JsonDocument(original).tree());
  }

  @Test
  void codexsTomlKeepsItsCommentsAndOtherTables() throws IOException {
    String original =
        """
        notes = '''
        [mcp_servers.files]
        '''
        [mcp_servers."files"] # mine
        command = "npx" # from # npm
        args = ["-y", "a#b"]

        [mcp_servers.files.env]
        KEY = "1"

        [mcp_servers.far]
        url = "https://a.example/mcp"
        http_headers = { "X-Key" = "s3cret" }
        """;
    Path file = Files.writeString(folder.resolve("config.toml"), original);

    ALL.wrap(file).write();
    assertThat(file).content().contains("command = \"/opt/weir\" # from # npm\n");
    JsonNode servers = new TomlDocument(Files.readString(file)).tree().path("mcp_servers");
    assertThat(words(servers.at("/files/args"))).endsWith("--", "npx", "-y", "a#b");
    assertThat(servers.at("/far/env/WEIR_HEADER_1").asText()).isEqualTo("s3cret");
    assertThat(ALL.wrap(file).isNeeded()).isFalse();

    ALL.undo(file).write();
    assertThat(file).content().startsWith(original.substring(0, original.indexOf("url =")));
    assertThat(new TomlDocument(Files.readString(file)).tree())
        .isEqualTo(new TomlDocument(original).tree());
  }

  @Test
  void whatCannotBeWrappedIsRefusedWithItsCause() throws IOException {
    Path inline =
        Files.writeString(folder.resolve("a.toml"), "mcp_servers = {x = {command = 'y'}}");
    Path empty = Files.writeString(folder.resolve("b.json"), "{}");
    Path local = Files.writeString(folder.resolve("c.json"), LOCAL);

    assertThatThrownBy(() -> ALL.wrap(inline)).hasMessageContaining("under [mcp_servers.x]");
    assertThatThrownBy(() -> ALL.wrap(empty)).hasMessageContaining("no servers");
    assertThatThrownBy(() -> ALL.wrap(folder.resolve("none"))).hasMessageContaining("not a file");
    assertThatThrownBy(() -> new McpServers(WEIR, Set.of("typo")).wrap(local))
        .hasMessageContaining("no server named typo");
  }

  @Test
  void oneFileCanTakeBothHooksAndRelays() throws IOException {
    Path file = Files.writeString(folder.resolve("settings.json"), LOCAL);
    Change hooks = new HookSettings(Agent.GEMINI, WEIR).connect(file);

    Change.joined(List.of(hooks, ALL.wrap(file))).forEach(Change::write);

    assertThat(json(file).path("hooks").has("BeforeTool")).isTrue();
    assertThat(json(file).at("/mcpServers/bare/command").asText()).isEqualTo("/opt/weir");
  }

  private static JsonNode json(Path file) throws IOException {
    return new JsonDocument(Files.readString(file)).tree();
  }

  private static List<String> words(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }
}
