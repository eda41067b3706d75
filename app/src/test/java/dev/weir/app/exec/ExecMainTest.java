package dev.weir.app.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.app.exec.Scene.Ran;
import dev.weir.sandbox.Exec;
import dev.weir.sandbox.Job;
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
    "--network ls, unknown option --network"
  })
  void misuseIsNamed(String args, String message) {
    assertThatThrownBy(() -> ExecMain.parse(List.of(args.split(" "))))
        .hasMessageStartingWith(message);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void withoutBubblewrapNothingRunsAndOneInTheWorkspaceDoesNotCount() throws Exception {
    Path planted = Scene.write(folder.resolve("bin/bwrap"), "#!/bin/sh\n");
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
    Map<String, String> env = Map.of("HOME", folder + "-home", "PATH", folder + "/bin");
    Ran ran = Scene.run(env, "", "--workspace=" + folder, "/usr/bin/touch", folder + "/ran");
    assertThat(ran.status()).isEqualTo(Exec.FAILED);
    assertThat(folder.resolve("ran")).doesNotExist();
    return ran.err();
  }
}
