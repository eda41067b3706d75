package dev.weir.app.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.app.exec.Scene.Ran;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Everyday tools work inside, with no settings of their own. */
@Tag("bubblewrap")
@ExtendWith(Scene.Shared.class)
class RealWorkTest {
  private final Scene scene;
  private final Path work;

  RealWorkTest(Scene scene) throws IOException {
    this.scene = scene;
    this.work = scene.workspace();
  }

  @Test
  void gitClonesAndCommits() throws Exception {
    scene.outside(
        scene.served,
        """
        git init -q origin && cd origin && echo one > a && git add a && git commit -qm one
        git clone -q --bare . ../repo.git && git -C ../repo.git update-server-info
        """);
    scene.sh(work, "git clone " + scene.listed.url() + "/repo.git").succeeded();
    Path repo = work.resolve("repo");

    String log =
        scene
            .sh(
                repo,
                """
                git config --global user.name Agent && git config --global user.email a@example.com
                git switch -qc change && echo two > b && git add -A && git commit -qm two
                git status --short && git log --format=%s && git ls-files
                """)
            .succeeded();

    assertThat(log).isEqualTo("two\none\na\nb\n");
    assertThat(scene.outside(repo, "git fsck 2>&1; git log -1 --format=%an")).isEqualTo("Agent\n");
  }

  @Test
  void pipInstallsAPackage() throws Exception {
    Path source = scene.served.resolve("wheel");
    Scene.write(source.resolve("tide.py"), "HEIGHT = 4\n");
    Path info = source.resolve("tide-1.0.dist-info");
    Scene.write(info.resolve("METADATA"), "Metadata-Version: 2.1\nName: tide\nVersion: 1.0\n");
    Scene.write(info.resolve("WHEEL"), "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n");
    Scene.write(info.resolve("RECORD"), "");
    String wheel = "tide-1.0-py3-none-any.whl";
    scene.outside(source, "python3 -m zipfile -c ../" + wheel + " *");
    Scene.write(scene.served.resolve("simple/tide/index.html"), "<a href='/" + wheel + "'>1</a>");

    Ran ran =
        scene.sh(
            work,
            """
            python3 -m pip install -q --isolated --disable-pip-version-check --target lib \\
              --index-url %s/simple tide && cd lib && python3 -c 'import tide; print(tide.HEIGHT)'
            """
                .formatted(scene.listed.url()));

    assertThat(ran.succeeded()).isEqualTo("4\n");
  }

  @Test
  void npmInstallsAndRunsATestThatHasAServerOfItsOwn() throws Exception {
    String name = "\"name\": \"@sea/tide\", \"version\": \"1.0.0\"";
    Scene.write(scene.served.resolve("package/package.json"), "{" + name + "}");
    Scene.write(scene.served.resolve("package/index.js"), "module.exports = 'high';");
    scene.outside(scene.served, "tar czf tide.tgz package");
    Scene.write(
        scene.served.resolve("@sea/tide"),
        """
        {"name": "@sea/tide", "dist-tags": {"latest": "1.0.0"},
         "versions": {"1.0.0": {%s, "dist": {"tarball": "%s/tide.tgz"}}}}
        """
            .formatted(name, scene.listed.url()));
    Scene.write(work.resolve("package.json"), "{\"scripts\": {\"test\": \"node test.js\"}}");
    Scene.write(
        work.resolve(".npmrc"),
        "audit=false\nfund=false\nupdate-notifier=false\nregistry=" + scene.listed.url());
    Scene.write(
        work.resolve("test.js"),
        """
        const server = require('http').createServer((_, reply) => reply.end(require('@sea/tide')));
        server.listen(0, '127.0.0.1', async () => {
          const reply = await fetch('http://127.0.0.1:' + server.address().port);
          console.log('the tide is ' + await reply.text());
          process.exit(0);
        });
        """);

    Ran ran = scene.sh(work, "npm install @sea/tide && npm test");

    assertThat(ran.succeeded()).contains("the tide is high");
  }

  @Test
  void aProgramIsCompiledAndRun() throws Exception {
    Scene.write(work.resolve("six.c"), "int main(void) { return 2 * 3; }\n");

    assertThat(scene.sh(work, "cc -o six six.c && ./six").status()).isEqualTo(6);
    assertThat(work.resolve("six")).isExecutable();
  }
}
