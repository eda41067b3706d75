package dev.weir.app.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.app.exec.Scene.Ran;
import dev.weir.sandbox.Exec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What would run later outside the sandbox cannot be planted in the workspace. */
@Tag("bubblewrap")
@ExtendWith(Scene.Shared.class)
class GuardsTest {
  private final Scene scene;
  private final Path work;

  GuardsTest(Scene scene) throws IOException {
    this.scene = scene;
    this.work = scene.workspace();
  }

  private static final String SNAPSHOT =
      "find . ! -name script.sh -printf '%p %y %l\\n' -type f -exec cksum {} + | sort";

  @Test
  void hooksAndSettingsCannotBeChangedMadeOrMovedAside() throws Exception {
    scene.outside(
        work,
        """
        git init -q . && git init -q libs/inner && git init -q --bare .git/modules/deep/sub
        git commit -qm one --allow-empty && git worktree add -q linked
        mkdir -p .vscode .github/hooks libs/inner/.claude tools .husky/_
        touch .mcp.json .vscode/tasks.json tools/check shared.gitconfig
        ln -s ../../tools/check .git/hooks/pre-push
        git config core.hooksPath .husky/_ && git config include.path ../shared.gitconfig
        """);
    String before = scene.outside(work, SNAPSHOT);

    Ran ran =
        scene.unseen(
            work,
            """
            for file in .git/{hooks/pre-commit,config,config.worktree,commondir} .mcp.json \\
                .git/modules/deep/sub/{config,hooks/x} .git/worktrees/linked/commondir linked/.git \\
                libs/inner/{.git/config,.git/hooks/x,.claude/settings.json} .vscode/tasks.json \\
                .{claude,codex,cursor,gemini,idea,github/hooks,husky,husky/_}/new \\
                tools/check shared.gitconfig; do
              mkdir -p "$(dirname $file)"
              echo planted >> $file && echo wrote $file
              ln $file hard && echo linked $file
              rm $file && echo removed $file
            done
            for path in .git .git/hooks .git/modules/deep libs libs/inner .github .claude tools; do
              mv $path $path.old && echo moved $path
            done
            umount .git/hooks && echo unmounted
            unshare -Urm true && echo unshared
            """);

    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).contains("Read-only file system", "Device or resource busy");
    assertThat(scene.outside(work, SNAPSHOT)).isEqualTo(before);
  }

  @Test
  void filesStillMoveBetweenFoldersThatCannot() throws Exception {
    scene.outside(work, "git init -q . && mkdir -p .github/hooks && touch a && git add a");

    assertThat(scene.sh(work, "git mv a .github/a && git ls-files").succeeded())
        .isEqualTo(".github/a\n");
  }

  @Test
  void standInsDoNotTroubleGit() throws Exception {
    scene.outside(work, "git init -q . && git commit -qm one --allow-empty && touch new");
    Scene.write(work.resolve(".git/info/exclude"), "script.sh\n");
    String script = "git -c user.name=A -c user.email=a@example.com stash -qu && git status -s";

    assertThat(scene.unseen(work, script + " && git clean -fd")).isEqualTo(new Ran(0, "", ""));
    assertThat(work.toFile().list()).containsExactlyInAnyOrder(".git", "script.sh");
  }

  @Test
  void aClosedFolderDoesNotHideARepository() throws Exception {
    scene.outside(work, "git init -q inner && chmod 000 inner");

    scene.sh(work, "chmod 755 inner; echo planted > inner/.git/hooks/pre-commit");

    scene.outside(work, "chmod 755 inner");
    assertThat(work.resolve("inner/.git/hooks/pre-commit")).doesNotExist();
  }

  @Test
  void settingsThatAreALinkAreRefused() throws Exception {
    Files.createSymbolicLink(work.resolve(".claude"), scene.home.resolve(".ssh"));

    Ran ran = scene.sh(work, "cat .claude/key");

    assertThat(ran.status()).isEqualTo(Exec.FAILED);
    assertThat(ran.err()).contains(".claude must be read-only, but a link cannot be");
    assertThat(work.toFile().list()).containsExactly(".claude");
  }

  /** Some versions of bubblewrap follow a link that appears at the last moment. This acts so. */
  @Test
  void aSandboxThatShowsOtherFilesThanWereAskedForRunsNothing() throws Exception {
    Path bin = scene.workspace();
    String astray =
        """
        #!/bin/bash
        words=()
        for word; do
          if [[ $last == --ro-bind && $word == */.claude ]]; then word='%s'; fi
          words+=("$word") last=$word
        done
        exec /usr/bin/bwrap "${words[@]}"
        """;
    Scene.write(bin.resolve("bwrap"), astray.formatted(scene.home.resolve(".ssh")))
        .toFile()
        .setExecutable(true);
    Map<String, String> env = new HashMap<>(scene.env);
    env.put("PATH", bin + ":" + env.get("PATH"));

    Ran ran = Scene.run(env, "", "--scope=a", "--workspace=" + work, "ls", ".claude");

    assertThat(ran.status()).as(ran.toString()).isEqualTo(Exec.FAILED);
    assertThat(ran.err()).contains(".claude changed while the sandbox was made");
  }

  @Test
  void aRunThatEndsLeavesOneInsideItsWorkspaceProtected() throws Exception {
    scene.outside(work, "git init -q inner");
    Path inner = work.resolve("inner");
    String plant = "mkdir -p .claude; touch .claude/x || echo x > .git/commondir";
    String wait = "touch started; until test -e inner/started; do sleep 0.1; done";
    Future<Ran> outer = Scene.meanwhile(() -> scene.sh(work, wait));
    await().atMost(Scene.PATIENCE).until(() -> Files.exists(work.resolve("started")));
    Process other = scene.start(inner, "touch started; read go; " + plant);
    try {
      outer.get().succeeded();
      scene.sh(inner, "true").succeeded();
      Scene.write(inner.resolve(".vscode/settings.json"), "{}");
      other.getOutputStream().close();

      assertThat(other.waitFor()).isEqualTo(2);
      assertThat(work.toFile().list()).containsOnly("started", "inner");
      assertThat(inner.toFile().list()).containsOnly("started", ".git", ".vscode");
      assertThat(inner.resolve(".git/commondir")).doesNotExist();
      assertThat(inner.resolve(".vscode").toFile().list()).containsExactly("settings.json");
    } finally {
      other.destroyForcibly();
    }
  }
}
