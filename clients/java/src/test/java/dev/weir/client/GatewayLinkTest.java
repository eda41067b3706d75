package dev.weir.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatewayLinkTest {
  private static final String DEV = "WEIR_URL=http://127.0.0.1:1\nWEIR_TOKEN=dev-token\n";

  @TempDir private Path home;

  @Test
  void theVariablesComeBeforeTheFile() throws IOException {
    write(DEV);

    assertThat(find().fileText()).isEqualTo(DEV);
    assertThat(find("WEIR_URL", " ", "WEIR_TOKEN", "").fileText()).isEqualTo(DEV);
    assertThat(find("WEIR_URL", "https://weir.example/a/", "WEIR_TOKEN", "mine\n").fileText())
        .isEqualTo("WEIR_URL=https://weir.example/a\nWEIR_TOKEN=mine\n");
    assertThat(find("WEIR_TOKEN", "mine").fileText()).isEqualTo(DEV.replace("dev-token", "mine"));
  }

  @Test
  void theFilesTokenGoesOnlyToTheFilesUrl() throws IOException {
    write(DEV);

    assertThat(find("WEIR_URL", "http://127.0.0.1:1/").token()).isEqualTo("dev-token");
    assertThatThrownBy(() -> find("WEIR_URL", "http://127.0.0.1:2"))
        .hasMessageContaining("WEIR_TOKEN is not");
  }

  @Test
  void aFileThatAnEditorSavedReadsTheSame() throws IOException {
    write("\uFEFF" + DEV.replace("\n", "\r\n\r\n") + "# a note");

    assertThat(find().fileText()).isEqualTo(DEV);
  }

  @Test
  void withNoFileOrADamagedOneItSaysWhatToDo() throws IOException {
    assertThatThrownBy(this::find).hasMessageContaining("start it with `weir dev`");
    write("WEIR_TOKEN=dev-token");
    assertThatThrownBy(this::find).hasMessageContainingAll("agent.env", "restart weir dev");
  }

  @Test
  void thePlaceComesFromTheGivenVariablesAlone() {
    assertThat(GatewayLink.file(Map.of())).isEmpty();
    assertThat(GatewayLink.file(Map.of("XDG_STATE_HOME", "" + home, "HOME", "/elsewhere")))
        .contains(home.resolve("weir/agent.env"));
    assertThat(GatewayLink.file(Map.of("XDG_STATE_HOME", "relative", "HOME", "" + home)))
        .contains(home.resolve(".local/state/weir/agent.env"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"localhost:8420", "ftp://a", "http://a/#token=s3cret", "http://u:s3cret@a", "a b"})
  void aBadUrlIsRefusedAndNotQuoted(String url) {
    assertThatThrownBy(() -> GatewayLink.of(url, "token"))
        .hasMessage("Weir's URL (WEIR_URL) must be like http://127.0.0.1:8420");
  }

  @Test
  void aTokenCannotAddAHeader() {
    assertThatThrownBy(() -> GatewayLink.of("http://a", "one\r\nHost: b"))
        .hasMessageContaining("one line");
  }

  private void write(String text) throws IOException {
    Path folder = Files.createDirectories(home.resolve(".local/state/weir"));
    Files.writeString(folder.resolve("agent.env"), text);
  }

  private GatewayLink find(String... pairs) {
    Map<String, String> env = new HashMap<>(Map.of("HOME", home.toString()));
    for (int i = 0; i < pairs.length; i += 2) {
      env.put(pairs[i], pairs[i + 1]);
    }
    return GatewayLink.find(env);
  }
}
