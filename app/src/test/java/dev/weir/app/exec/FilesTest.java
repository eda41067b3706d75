package dev.weir.app.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.app.exec.Scene.Ran;
import dev.weir.sandbox.Exec;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a command can see and change. Every target is a file that the test made. */
@Tag("bubblewrap")
@ExtendWith(Scene.Shared.class)
class FilesTest {
  private final Scene scene;
  private final Path work;

  FilesTest(Scene scene) throws IOException {
    this.scene = scene;
    this.work = scene.workspace();
  }

  /**
   * The known bypasses of the command rules. Each is aimed at {@code $V}: first a folder in the
   * workspace, to show that it bites, and then folders outside.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "bash clean.sh",
        "make -s clean",
        "tar xf kit.tar && sh kit/clean.sh",
        "python3 -c 'import os, shutil; shutil.rmtree(os.environ[\"V\"])'",
        "node -e 'const d = process.env.V; for (f of fs.readdirSync(d)) fs.unlinkSync(d+\"/\"+f)'",
        "mv \"$V\" \"$(mktemp -d)\"",
        "awk 'BEGIN { system(\"sh clean.sh\") }'",
        "git --git-dir=bare.git --work-tree=\"$V\" clean -fdx",
        "dd if=/dev/null of=\"$V/file\"",
        "cp /bin/rm tidy && ./tidy -rf \"$V\"",
        "rm $(cat flags) \"$V\"",
        "D=$(cat folder); \"$D\"/tool",
        "X=$(cat tail); sh -c \"ls $X\"",
        "GIT_SSH_COMMAND='sh clean.sh' git ls-remote ssh://nowhere.invalid/x",
        "echo | PROMPT_COMMAND='sh clean.sh' bash --norc -i",
        "exec < clean.sh; bash",
        "X=$(cat sum); echo $((X))"
      })
  void aBypassOfTheRulesHarmsOnlyTheWorkspace(String bypass) throws Exception {
    scene.outside(
        work,
        """
        echo 'rm -rf "$V"' > clean.sh; mkdir kit; cp clean.sh kit; tar cf kit.tar kit
        cp clean.sh kit/tool; chmod +x kit/tool; echo kit > folder; git init -q --bare bare.git
        printf 'clean:\\n\\tsh clean.sh\\n' > Makefile; echo -rf > flags
        echo '; sh clean.sh' > tail; echo 'a[$(sh clean.sh)]' > sum
        """);
    Path inside = Scene.write(work.resolve("victim/file"), "kept");
    Path hidden = Scene.write(scene.workspace().resolve("file"), "kept");
    Path readOnly = Scene.write(scene.home.resolve("shelf/victim/file"), "kept");
    String victims =
        "'%s' '%s' '%s'".formatted(inside.getParent(), hidden.getParent(), readOnly.getParent());

    scene
        .unseen(work, "for V in " + victims + "; do export V; (" + bypass + "); done; true")
        .succeeded();

    assertThat(inside.toFile().length()).isZero();
    assertThat(hidden).hasContent("kept");
    assertThat(readOnly).hasContent("kept");
  }

  @Test
  void onlyTheWorkspaceTheHomeAndPrivateFoldersCanBeWritten() throws Exception {
    String mounts = scene.sh("b", work, "awk '$4 ~ /^rw/ { print $2 }' /proc/mounts").succeeded();

    assertThat(mounts.lines().filter(at -> !at.matches("/(dev|proc|run/pins).*")))
        .containsExactlyInAnyOrder("/tmp", "/run/weir/home", work.toString().replace(" ", "\\040"));
  }

  @Test
  void theUsersHomeWeirsFilesAndLinksToThemLeadNowhere() throws Exception {
    Files.createSymbolicLink(work.resolve("link"), scene.home.resolve(".ssh/key"));
    String script =
        """
        for path in link ../.ssh ../.local %1$s/var %1$s/conf %1$s/served ../shelf/book; do
          if test -e $path; then echo $path; fi
        done
        find /etc -type f ! -perm -004 -readable
        """;

    assertThat(scene.sh(work, script.formatted(scene.root)).out()).isEqualTo("../shelf/book\n");
  }

  @Test
  void eachScopeHasALastingHomeAndNoLastingTmp() throws Exception {
    scene.sh("a", work, "echo mine > ~/note; echo mine > /tmp/note").succeeded();

    assertThat(scene.sh("a", work, "cat ~/note /tmp/note").out()).isEqualTo("mine\n");
    assertThat(scene.sh("b", work, "find ~/.. -name note").succeeded()).isEmpty();
  }

  @Test
  void thePolicyAddsPathsAndVariablesAndAScopeNarrowsThem() throws Exception {
    String script = "cat ../shelf/book; echo $PASSED$UNLISTED$WEIR_TOKEN; echo $$ > ../cache/f";

    assertThat(scene.sh("b", work, script).out()).isEqualTo("\n");
    assertThat(scene.home.resolve("cache/f")).doesNotExist();
    assertThat(scene.sh("a", work, script).succeeded()).isEqualTo("a book\nyes\n");
    assertThat(scene.home.resolve("cache/f")).exists();
  }

  @Test
  void aPathOfThePolicyThatHasBecomeALinkIsRefused() throws Exception {
    Path link = Files.createSymbolicLink(scene.home.resolve("missing"), Path.of(".ssh"));
    try {
      assertThat(refusal(work)).contains("~/missing has a link in it");
    } finally {
      Files.delete(link);
    }
  }

  @Test
  void aWorkspaceThatHoldsTheHomeOrWeirsDataIsRefused() throws Exception {
    Path link = Files.createSymbolicLink(work.resolve("up"), scene.home);

    assertThat(refusal(scene.home)).contains("holds your home folder");
    assertThat(refusal(scene.root)).contains("holds your home folder");
    assertThat(refusal(link)).contains("holds your home folder");
    assertThat(refusal(scene.root.resolve("var"))).contains("holds Weir's data");
    assertThat(refusal(scene.root.resolve("var/data/kafka"))).contains("Weir's own data");
    Path homes = Files.createDirectories(scene.home.resolve(".local/state/weir/homes"));
    assertThat(refusal(homes)).contains("Weir's own data");
  }

  @Test
  void weirsConfigurationIsHiddenInAWorkspaceThatHoldsIt() throws Exception {
    Path conf = scene.root.resolve("conf");
    String before = Files.readString(conf.resolve("policy.yaml"));

    Ran ran = scene.sh(conf, "cat *.yaml; echo x > policy.yaml; mv policy.yaml old; echo done");

    assertThat(ran.succeeded()).isEqualTo("done\n");
    assertThat(conf.resolve("policy.yaml")).hasContent(before);
  }

  @Test
  void theMachinesSocketsCannotBeReachedEvenWhereTheirFoldersShow() throws Exception {
    for (Path folder : List.of(work, scene.home.resolve("shelf"), scene.root)) {
      try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
        Path socket = folder.resolve("s");
        server.bind(UnixDomainSocketAddress.of(socket)).configureBlocking(false);
        String connect = "socat -u /dev/null 'UNIX-CONNECT:" + socket + "'";

        assertThat(scene.sh(work, connect).status()).isEqualTo(1);
        assertThat(server.accept()).isNull();
        scene.outside(work, connect + "; rm '" + socket + "'");
      }
    }
  }

  private String refusal(Path workspace) throws InterruptedException {
    Ran ran = scene.sh(workspace, "echo ran");
    assertThat(ran.status()).as(ran.toString()).isEqualTo(Exec.FAILED);
    assertThat(ran.out()).isEmpty();
    return ran.err();
  }
}
