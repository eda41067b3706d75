package dev.weir.app.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launchers' quick path, in a checkout of its own whose Java is a script that misbehaves. */
class SmallJvmTest {
  @TempDir Path root;

  @BeforeEach
  void checkOut() throws IOException {
    script("weir", Files.readString(Path.of("../weir")));
    script("app/src/main/sh/weir", Files.readString(Path.of("src/main/sh/weir")));
    script("mvnw", "#!/bin/sh\ntouch built");
    script("app/target/weir.jar", "");
    Files.createDirectory(root.resolve("app/target/lib"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit 1", "kill -9 $$", "echo '{}'; exit 3", "exit 0", "echo oops"})
  void aHookHoldsWhenJavaFails(String java) throws Exception {
    java(java);
    assertThat(hook("gemini").path("decision").asText()).isEqualTo("block");
    assertThat(hook("claude-code").path("continue").asBoolean(true)).isFalse();
    // Codex takes this key for a failed hook.
    assertThat(hook("codex").has("continue")).isFalse();
  }

  @Test
  void aHookHoldsWithoutJavaOrAJarAndNeverBuilds() throws Exception {
    Files.setLastModifiedTime(root.resolve("app/target/weir.jar"), FileTime.fromMillis(0));
    assertThat(hook("codex").path("reason").asText()).contains("Java 17 or later is needed");
    Files.delete(root.resolve("app/target/weir.jar"));
    assertThat(hook("codex").path("reason").asText()).contains("weir.jar is missing");
    assertThat(root.resolve("built")).doesNotExist();
  }

  @Test
  void aHookHoldsWithNoToolsOnThePath() throws Exception {
    String reply = run("sh", "-c", "PATH=/none app/src/main/sh/weir hook gemini");
    assertThat(new ObjectMapper().readTree(reply).path("decision").asText()).isEqualTo("block");
  }

  @Test
  void aRelayStartsUnbuiltWithTheCallersUmaskAndEnvironment() throws Exception {
    java("umask; env");
    Files.setLastModifiedTime(root.resolve("app/target/weir.jar"), FileTime.fromMillis(0));
    assertThat(run("sh", "-c", "umask 027; ./weir mcp -- x"))
        .startsWith("0027")
        .doesNotContain("WEIR_", "LC_ALL", "ORT_");
    assertThat(root.resolve("built")).doesNotExist();
  }

  @Test
  void anArchiveIsUsedOnlyForItsOwnBuildAndFromAPrivateFolder() throws Exception {
    java("echo \"$@\"");
    String list = run("./weir", "exec", "x").replaceAll("(?s).*DumpLoadedClassList=(\\S+).*", "$1");
    Path archive = Files.writeString(Path.of(list.replace(".list", ".jsa")), "classes");
    assertThat(run("./weir", "exec", "x")).contains("SharedArchiveFile=" + archive);

    Files.setPosixFilePermissions(
        archive.getParent(), PosixFilePermissions.fromString("rwxrwx---"));
    assertThat(run("./weir", "exec", "x")).doesNotContain(".jsa", ".list");

    Files.setPosixFilePermissions(
        archive.getParent(), PosixFilePermissions.fromString("rwx------"));
    script("app/target/weir.jar", "another build");
    assertThat(run("./weir", "exec", "x")).doesNotContain(".jsa");
  }

  private JsonNode hook(String agent) throws Exception {
    return new ObjectMapper().readTree(run("./weir", "hook", agent));
  }

  private String run(String... command) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(command).directory(root.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                System.getenv("PATH"),
                "HOME",
                root.toString(),
                "JAVA_HOME",
                root + "/jdk"));
    Process process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isZero();
    return out;
  }

  private void java(String body) throws IOException {
    script("jdk/bin/java", "#!/bin/sh\n" + body + "\n");
  }

  private void script(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
  }
}
