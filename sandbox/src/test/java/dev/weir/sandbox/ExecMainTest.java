package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs neither bubblewrap nor a running Weir. */
class ExecMainTest {
  @TempDir Path folder;

  @Test
  void optionsEndAtTheCommand() {
    Job job = ExecMain.parse(List.of("--scope", "a", "--wait=5", "ls", "--session", "--", "x"));

    assertThat(job.command()).containsExactly("ls", "--session", "--", "x");
    assertThat(job.scope()).isEqualTo("a");
    assertThat(job.session()).isNull();
    assertThat(job.reviewWait()).isEqualTo(Duration.ofSeconds(5));
    assertThat(job.workspace()).isEqualTo(Path.of("").toAbsolutePath());
  }

  @ParameterizedTest
  @CsvSource({
    "--scope a --, give a command",
    "--scope -- ls, --scope needs a value",
    "--workspace= ls, --workspace needs a value",
    "--scope a --scope b ls, --scope is given twice",
    "--wait 5m ls, --wait takes a number of seconds",
    "touch a\uFFFD, an argument is not UTF-8",
    "--network ls, unknown option --network"
  })
  void misuseIsNamed(String args, String message) {
    assertThatThrownBy(() -> ExecMain.parse(List.of(args.split(" "))))
        .hasMessageStartingWith(message);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void withoutBubblewrapNothingRunsAndOneInTheWorkspaceDoesNotCount() throws Exception {
    Path planted = Files.writeString(folder.resolve("bwrap"), "#!/bin/sh\n");
    assertThat(planted.toFile().setExecutable(true)).isTrue();

    assertThat(refusal()).contains("apt install bubblewrap");
  }

  @Test
  void onAnotherSystemNothingRuns() throws Exception {
    String real = System.setProperty("os.name", "Mac OS X");
    try {
      assertThat(refusal()).contains("needs Linux", "virtual machine");
    } finally {
      System.setProperty("os.name", real);
    }
  }

  private String refusal() throws InterruptedException {
    Map<String, String> env = Map.of("HOME", folder + "-home", "PATH", folder.toString());
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(said);
    Caller caller = new Caller(env, Channels.newChannel(InputStream.nullInputStream()), out, out);
    List<String> args = List.of("--workspace=" + folder, "/usr/bin/touch", folder + "/ran");
    assertThat(ExecMain.run(args, caller)).isEqualTo(Exec.FAILED);
    assertThat(folder.resolve("ran")).doesNotExist();
    return said.toString(UTF_8);
  }
}
