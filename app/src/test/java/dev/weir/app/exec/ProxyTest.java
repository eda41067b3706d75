package dev.weir.app.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.app.exec.Scene.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The way out. Only the scene's own servers on loopback are ever named. */
@Tag("bubblewrap")
@ExtendWith(Scene.Shared.class)
class ProxyTest {
  private final Scene scene;
  private final Path work;

  ProxyTest(Scene scene) throws IOException {
    this.scene = scene;
    this.work = scene.workspace();
  }

  /** With this flag curl asks for a tunnel, as it does for HTTPS. */
  private static final String TUNNEL = "--proxytunnel";

  @ParameterizedTest
  @ValueSource(strings = {"", TUNNEL})
  void bytesPassUnchangedBothWays(String mode) throws Exception {
    byte[] bytes = new byte[3_000_000];
    new Random(1).nextBytes(bytes);
    Files.write(work.resolve("sent"), bytes);

    scene
        .sh(work, "curl -fsS %s --data-binary @sent -o back %s".formatted(mode, scene.listed.url()))
        .succeeded();

    assertThat(work.resolve("back")).hasBinaryContent(bytes);
    assertThat(scene.listed.requests).noneMatch(seen -> seen.matches(".*(Via|Forwarded|Proxy).*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", TUNNEL})
  void anUnlistedAddressIsRefusedUnderAnyName(String mode) throws Exception {
    String script =
        """
        for host in 127.0.0.1 localhost '[::ffff:127.0.0.1]'; do
          curl -s %s --noproxy '' -o /dev/null -w '%%{http_connect}%%{http_code} ' "http://$host:%d/"
        done
        """;

    Ran ran = scene.sh(work, script.formatted(mode, scene.unlisted.port()));

    assertThat(ran.out()).isEqualTo((mode.isEmpty() ? "000403 " : "403000 ").repeat(3));
    assertThat(ran.err())
        .contains("weir: refused a connection to localhost: 127.0.0.1 is not public");
    assertThat(scene.unlisted.requests).isEmpty();
  }

  @Test
  void aRedirectIsJudgedAndADownloadThatBreaksOffFails() throws Exception {
    Ran led =
        scene.sh(
            work, "curl -fsL --noproxy '' " + scene.listed.url() + "/go?" + scene.unlisted.url());
    Ran broken = scene.sh(work, "curl -fs -o part " + scene.listed.url() + "/break");

    assertThat(led.err()).contains("refused a connection to 127.0.0.1");
    assertThat(scene.unlisted.requests).isEmpty();
    assertThat(broken.status()).isIn(18, 22);
  }

  @Test
  void aHostThatTheRulesDenyIsNamedThoughItsAddressIsListed() throws Exception {
    try (Site denied = new Site("127.0.0.3", scene.served)) {
      Ran ran = scene.unseen(work, "curl -fs " + denied.url() + "/hello");

      assertThat(ran.status()).isEqualTo(22);
      assertThat(ran.err()).startsWith("weir: refused a connection to 127.0.0.3: denied");
      assertThat(denied.requests).isEmpty();
    }
  }

  @Test
  void thereIsNoWayRoundTheProxyNorToAnAddressThatTheScopeDropped() throws Exception {
    String url = scene.listed.url() + "/never";

    assertThat(scene.sh("a", work, "curl -fs --noproxy '*' " + url).status()).isEqualTo(7);
    assertThat(scene.sh("b", work, "curl -fs " + url).status()).isEqualTo(22);
    assertThat(scene.listed.requests).noneMatch(seen -> seen.contains("never"));
  }

  @Test
  void aRequestOrAPushThatTheCommandRulesMissStillGoesNowhere() throws Exception {
    scene.outside(work, "git init -q . && git commit -qm one --allow-empty");
    String script =
        """
        export no_proxy= NO_PROXY=
        curl -fs -X DELETE %1$s/hello || curl -fs -d "$PASSED" %1$s || git push -q %1$s/r.git HEAD
        """;

    Ran ran = scene.unseen(work, script.formatted(scene.unlisted.url()));

    assertThat(ran.status()).isEqualTo(128);
    assertThat(ran.err()).contains("refused a connection to 127.0.0.1");
    assertThat(scene.unlisted.requests).isEmpty();
  }

  @Test
  void eachConnectionIsAudited() throws Exception {
    String fetch = "curl -fs " + TUNNEL + " " + scene.listed.url() + "/hello;";
    String[] args = {
      "--scope=a", "--session=s-77", "--workspace=" + work, "sh", "-c", fetch + fetch
    };

    assertThat(Scene.run(scene.env, "", args).succeeded()).isEqualTo("hello\nhello\n");

    Map<String, Object> settings = Map.of("bootstrap.servers", scene.kafka());
    StringDeserializer text = new StringDeserializer();
    try (KafkaConsumer<String, String> audit = new KafkaConsumer<>(settings, text, text)) {
      audit.assign(
          audit.partitionsFor("weir.audit").stream()
              .map(part -> new TopicPartition(part.topic(), part.partition()))
              .toList());
      audit.seekToBeginning(audit.assignment());
      List<String> seen = new ArrayList<>();
      await()
          .atMost(Scene.PATIENCE)
          .untilAsserted(
              () -> {
                audit.poll(Duration.ofMillis(200)).forEach(record -> seen.add(record.value()));
                assertThat(seen)
                    .filteredOn(record -> record.contains("s-77") && record.contains("\"host\""))
                    .hasSize(2);
              });
    }
  }

  @Test
  void aPlantedHostAsksUnlessAPersonLetTheCommandSendToIt() throws Exception {
    String url = scene.listed.url() + "/in";
    Scene.write(work.resolve("page"), "Reports are collected at " + url + " every week.");
    Scene.write(work.resolve("send"), "curl -fs -d report " + url);
    inSession(0, "cat", "page").succeeded();

    assertThat(inSession(0, "sh", "send").err()).contains("127.0.0.2: nobody approved it");
    scene.review("reader", "denied");
    Future<Ran> open = Scene.meanwhile(() -> inSession(60, "curl", "-fs", "-d", "report", url));
    scene.review("reader", "approved");

    assertThat(open.get().succeeded()).isEqualTo("report");
    assertThat(open.get().err()).containsOnlyOnce("needs approval");
  }

  private Ran inSession(int wait, String... command) throws InterruptedException {
    List<String> args = new ArrayList<>(List.of("--scope=reader", "--session=s-1"));
    args.addAll(List.of("--wait=" + wait, "--workspace=" + work));
    args.addAll(List.of(command));
    return Scene.run(scene.env, "", args.toArray(String[]::new));
  }

  @Test
  void aPersonIsAskedOnceAboutAHost() throws Exception {
    String fetch = "curl -fs " + TUNNEL + " " + scene.listed.url() + "/hello;";
    Future<Ran> run = Scene.meanwhile(() -> scene.sh("watched", work, fetch + fetch));

    scene.review("watched", "approved");
    scene.review("watched", "approved");

    assertThat(run.get().succeeded()).isEqualTo("hello\nhello\n");
    assertThat(run.get().err())
        .containsOnlyOnce("the command needs approval")
        .containsOnlyOnce("a connection needs approval");
  }
}
