package dev.weir.hooks.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodexTerminalsTest {
  private Path hooks;
  private Path config;

  @BeforeEach
  void name(@TempDir Path folder) {
    hooks = folder.resolve("hooks.json");
    config = folder.resolve("config.toml");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "model = \"x\"",
        "# nothing yet\n\n",
        "\uFEFFmodel = \"x\"\r\n\r\n[mcp_servers.a]\r\ncommand = \"a\"\r\n",
        "[features]",
        "[ features ] # mine\nplugins = false\n\n[tui]\na = 1\n",
        "model = \"x\"\n  features.plugins = false\n[tui]\na = 1\n",
        "[features.code_mode]\nenabled = true\n",
        "[profiles.a]\nfeatures.plugins = false\n",
        "note = '''\n[features]\n'''\n"
      })
  void onlyTheSettingIsAddedAndUndoGivesBackEveryByte(String original) throws IOException {
    Files.writeString(config, original);
    ObjectNode expected = tree();
    expected.withObjectProperty("features").put("unified_exec_tty", false);

    CodexTerminals.switchOff(hooks).write();
    assertThat(tree()).isEqualTo(expected);
    assertThat(CodexTerminals.switchOff(hooks).isNeeded()).isFalse();

    CodexTerminals.undo(hooks).write();
    assertThat(Files.readString(config)).isEqualTo(original);
  }

  @Test
  void aNewFileGoesAgainUnlessTheUserHasAddedToIt() throws IOException {
    CodexTerminals.switchOff(hooks).write();
    String written = Files.readString(config);
    CodexTerminals.undo(hooks).write();
    assertThat(config).doesNotExist();

    Files.writeString(config, written + "plugins = false\n");
    assertThat(CodexTerminals.undo(hooks).text()).isEqualTo("[features]\nplugins = false\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theUsersOwnChoiceStays(boolean terminals) throws IOException {
    Files.writeString(config, "[features]\nunified_exec_tty = " + terminals + "\n");
    assertThat(CodexTerminals.switchOff(hooks).isNeeded()).isFalse();
    assertThat(CodexTerminals.switchOff(hooks).notes()).hasSize(terminals ? 1 : 0);
    assertThat(CodexTerminals.undo(hooks).isNeeded()).isFalse();
  }

  @Test
  void anInlineTableIsRefusedWithWhatToAdd() throws IOException {
    Files.writeString(config, "features = { plugins = false }\n");
    assertThatThrownBy(() -> CodexTerminals.switchOff(hooks))
        .hasMessageContainingAll(config.toString(), "add unified_exec_tty = false");
  }

  private ObjectNode tree() {
    return (ObjectNode) new TomlDocument(Change.textOf(config)).tree();
  }
}
