package dev.weir.app.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.app.exec.Scene.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Linked work trees, submodules, and repositories that a command makes. */
@Tag("bubblewrap")
@ExtendWith(Scene.Shared.class)
class RepositoriesTest {
  private static final String COMMIT =
      "git -c user.name=A -c user.email=a@example.com commit -qm two --allow-empty";

  private final Scene scene;
  private final Path work;

  RepositoriesTest(Scene scene) throws IOException {
    this.scene = scene;
    this.work = scene.workspace();
  }

  @Test
  void aLinkedTreeReadsItsRepositoryAndWritesItOnlyByThePolicy() throws Exception {
    Path main = Files.createTempDirectory(scene.home.resolve("cache"), "main");
    link(main, work);
    String plant = "; cd " + main + "/.git; touch hooks/x; echo x >> config; echo x > commondir";

    Ran reads = scene.sh("b", work, "git log --format=%s; ls -A " + main + "; " + COMMIT);
    Ran writes = scene.sh("a", work, COMMIT + plant);

    assertThat(reads.out()).isEqualTo("one\n.git\n");
    assertThat(reads.err()).contains("Read-only file system");
    assertThat(writes.err().lines()).hasSize(3).allMatch(line -> line.contains("Read-only"));
    assertThat(scene.outside(work, "git log --format=%s")).isEqualTo("two\none\n");
  }

  @Test
  void anotherTreeIsNeitherPrunedNorAWayIntoItsRepository() throws Exception {
    Path linked = scene.workspace();
    link(work, linked);
    Path forged = scene.workspace();
    Files.copy(linked.resolve(".git"), forged.resolve(".git"));

    scene.sh(work, "git worktree prune");

    assertThat(scene.outside(linked, "git log --format=%s")).isEqualTo("one\n");
    assertThat(scene.sh(forged, "git log").err()).contains("not a git repository");
  }

  @Test
  void whatADotGitFileLeadsToIsProtected() throws Exception {
    scene.outside(
        work,
        """
        git init -q --separate-git-dir store lib && git -C lib commit -qm one --allow-empty
        git init -q app && cd app && git -c protocol.file.allow=always submodule add -q ../lib
        mkdir lib/checks && git -C lib config core.hooksPath checks
        """);
    String plant = "; touch checks/x ../../store/hooks/x; echo x >> ../../store/config";

    Ran ran = scene.sh(work, "cd app/lib && " + COMMIT + plant);

    assertThat(ran.err().lines()).hasSize(3).allMatch(line -> line.contains("Read-only"));
    assertThat(scene.outside(work, "git -C app/lib log --format=%s")).isEqualTo("two\none\n");
  }

  @Test
  void aNewRepositoryIsNamedOnlyIfGitWouldRunSomethingInIt() throws Exception {
    Ran ran =
        scene.unseen(
            work,
            """
            git -c init.defaultBranch=main init -q . && %s && git worktree add -q tree
            for name in plain hooked set led; do git clone -q . $name; done
            touch hooked/.git/hooks/pre-commit; git -C set config core.fsmonitor ./watch
            ln -sf "$PWD/set/.git/config" led/.git/config
            """
                .formatted(COMMIT));

    assertThat(ran.status()).isZero();
    assertThat(ran.err().lines()).hasSize(3);
    assertThat(ran.err()).contains("/hooked/.git has hooks", "/set/.git has", "/led/.git has");
    Files.delete(work.resolve("led/.git/config"));
    assertThat(scene.sh(work, "touch .git/hooks/x").err()).contains("Read-only").hasLineCount(1);
  }

  private void link(Path main, Path linked) throws Exception {
    String add = "git worktree add -q --detach '" + linked + "'";
    scene.outside(main, "git init -q . && touch a && git commit -qm one --allow-empty && " + add);
  }
}
