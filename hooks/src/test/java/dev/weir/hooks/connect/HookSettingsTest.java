package dev.weir.hooks.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.hooks.Agent;
import dev.weir.hooks.Hook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HookSettingsTest {
  private static final Launcher WEIR = new Launcher(Path.of("/opt/weir/bin/weir"), null);
  private static final HookSettings CODEX = new HookSettings(Agent.CODEX, WEIR);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aNewFileCoversEveryToolAndOutlastsTheHooksDeadline(Agent agent) throws IOException {
    HookSettings settings = new HookSettings(agent, WEIR);
    Path file = settings.projectFile(folder);
    settings.connect(file).write();

    assertThat(tree(file).path("hooks")).hasSizeGreaterThanOrEqualTo(3);
    for (JsonNode groups : tree(file).path("hooks")) {
      assertThat(groups.path(0).has("matcher")).isFalse();
      JsonNode handler = groups.at("/0/hooks/0");
      assertThat(handler.path("command").asText()).isEqualTo("/opt/weir/bin/weir hook " + agent);
      assertThat(handler.path("timeout").asInt() / (agent == Agent.GEMINI ? 1_000 : 1))
          .isBetween(Hook.DEFAULT_DEADLINE_SECONDS + 10, 600);
    }
    settings.undo(file).write();
    assertThat(file).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"model\": \"x\"}",
        "{\"a\":1.50,\"b\":1e3,\"c\":\"\\u00e9 \\\" }\",\"d\":null}\n",
        "{\r\n\t\"model\": \"x\"\r\n}\r\n",
        "// mine\n{\n    \"model\": true // the usual, for now\n    /* more, later */\n}\n",
        "{\n  \"model\": [1, 2,],\n}\n",
        "{\n  // nothing yet\n}\n",
        """
        {
          "hooks": {
            "PreToolUse": [
              {"hooks": [{"command": "lint"}]}
            ],
            "Stop": []
          },
          "z": 0
        }
        """,
        "{\"hooks\": {\"PreToolUse\": [{\"hooks\": [{\"command\": \"other hook codex\"}]}]}}"
      })
  void undoGivesBackEveryByteAndASecondRunChangesNothing(String original) throws IOException {
    Path file = Files.writeString(folder.resolve("hooks.json"), original);

    CODEX.connect(file).write();
    assertThat(tree(file).at("/hooks/PostToolUse/0/hooks/0/onFailure").asText()).isEqualTo("block");
    assertThat(CODEX.connect(file).isNeeded()).isFalse();

    CODEX.undo(file).write();
    assertThat(Files.readString(file)).isEqualTo(original);
    assertThat(CODEX.undo(file).isNeeded()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void aByteOrderMarkStaysOnlyForTheAgentThatCanReadIt(Agent agent) throws IOException {
    Path file = Files.writeString(folder.resolve("hooks.json"), "\uFEFF{}");
    new HookSettings(agent, WEIR).connect(file).write();
    assertThat(Files.readString(file)).startsWith(agent == Agent.CLAUDE_CODE ? "\uFEFF{" : "{");
    IgnoredSettings.check(agent, file);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CLAUDE_CODE | hooks.json  | {/* mine */}           | a comment
          CLAUDE_CODE | hooks.json  | {"a": [1,]}            | a trailing comma
          CODEX       | hooks.json  | {/* mine */}           | a comment
          CODEX       | hooks.json  | {"version": 1}         | the key version
          CODEX       | config.toml | features.hooks = false | features.hooks
          """)
  void settingsUnderWhichTheAgentWouldRunNoHookAreReported(
      Agent agent, String name, String text, String cause) throws IOException {
    Files.writeString(folder.resolve(name), text);
    Path file = folder.resolve("hooks.json");
    new HookSettings(agent, WEIR).connect(file).write();
    assertThatThrownBy(() -> IgnoredSettings.check(agent, file))
        .hasMessageContainingAll(name, cause);
  }

  @Test
  void newLinesFollowTheFilesOwnEndsAndIndent() throws IOException {
    Path file = Files.writeString(folder.resolve("hooks.json"), "{\r\n\t\"a\": 1\r\n}\r\n");
    assertThat(CODEX.connect(file).text())
        .startsWith("{\r\n\t\"a\": 1,\r\n\t\"hooks\": {\r\n\t\t\"UserPromptSubmit\": [\r\n\t\t\t{")
        .doesNotContainPattern("[^\r]\n");
  }

  @Test
  void anotherPlaceOrScopeReplacesTheOldHooksAndIsQuotedForTheShell() throws IOException {
    Path file = folder.resolve("hooks.json");
    CODEX.connect(file).write();
    Launcher moved = new Launcher(Path.of("/my tools/it's/weir"), "a;b");
    new HookSettings(Agent.CODEX, moved).connect(file).write();

    assertThat(tree(file).at("/hooks/PreToolUse").findValuesAsText("command"))
        .containsExactly("'/my tools/it'\\''s/weir' hook codex --scope 'a;b'");
    CODEX.undo(file).write();
    assertThat(file).doesNotExist();
  }

  @Test
  void aHandlerThatTheUserPutBesideWeirsStays() throws IOException {
    String both =
        "{\"hooks\":{\"Stop\":[{\"hooks\":[{\"command\":\"weir hook codex\"},{\"command\":\"x\"}]}]}}";
    Path file = Files.writeString(folder.resolve("hooks.json"), both);
    assertThat(CODEX.undo(file).text())
        .isEqualTo("{\"hooks\":{\"Stop\":[{\"hooks\":[{\"command\":\"x\"}]}]}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"key\": s3cret}",
        "[]",
        "{} {}",
        "{\"a\": 1, \"a\": 2}",
        "{\"hooks\": []}",
        "{\"hooks\": {\"PreToolUse\": {}}}",
        "{\"disableAllHooks\": true}"
      })
  void aFileThatCannotTakeHooksIsRefusedByName(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("hooks.json"), text);
    assertThatThrownBy(() -> CODEX.connect(file))
        .isInstanceOf(ConnectException.class)
        .hasMessageContaining(file.toString())
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void aLinkAndItsTargetsPermissionsStay() throws IOException {
    Path target = Files.writeString(folder.resolve("dotfile"), "{\"a\": 1}");
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("hooks.json"), target);

    CODEX.connect(link).write();

    assertThat(link).isSymbolicLink();
    assertThat(target).content().contains("weir hook codex");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void theUsersFileFollowsTheAgentsOwnVariable() {
    assertThat(CODEX.userFile(Map.of("HOME", "/h"))).hasToString("/h/.codex/hooks.json");
    assertThat(CODEX.userFile(Map.of("HOME", "/h", "CODEX_HOME", "/c")))
        .hasToString("/c/hooks.json");
    assertThatThrownBy(() -> CODEX.userFile(Map.of())).hasMessageContaining("HOME");
  }

  private static JsonNode tree(Path file) throws IOException {
    return new JsonDocument(Files.readString(file).replace("\uFEFF", "")).tree();
  }
}
