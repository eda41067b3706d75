package dev.weir.client;

import static dev.weir.client.Stage.LONG;
import static dev.weir.client.Stage.decision;
import static dev.weir.client.Stage.review;
import static dev.weir.client.Stage.verdict;
import static dev.weir.client.Stage.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Sandbox;
import dev.weir.verdicts.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A scripted server in the gateway's place, so that it can answer wrongly. */
class GatewayFaultsTest {
  private static final Request PAGE = Request.of("page", "web", "The river is low.");
  private static final Action LIST = Action.ofCommand("list", null, "ls");

  private final Queue<Scripted> script = new ConcurrentLinkedQueue<>();
  private final List<Integer> callersPorts = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private String url;
  private WeirClient weir;

  private record Scripted(int status, Object body) {}

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    url = "http://127.0.0.1:" + server.getAddress().getPort();
    weir = client(url).connect();
  }

  @AfterEach
  void stop() {
    weir.close();
    server.stop(0);
  }

  @Test
  void anAnswerAboutSomethingElseClearsNothing() {
    will(200, verdict(Request.of("page", "web", "Another page."), "auto"));
    will(200, with(verdict(PAGE, "auto"), "scope", "lax"));
    will(200, "<html>");
    will(200, decision(Action.ofCommand("list", null, "pwd"), "allow"));

    assertThat(weir.screen(PAGE).isUsable()).isFalse();
    assertThat(weir.screen(PAGE.withScope("careful")).isUsable()).isFalse();
    assertThat(weir.screen(PAGE).verdict().detail()).contains("not a verdict on this request");
    assertThat(weir.check(LIST).isAllowed()).isFalse();
  }

  @Test
  void aQuestionWithNoScopeTakesTheTokensOverOneConnection() {
    will(200, with(verdict(PAGE, "auto"), "scope", "team-a"));
    will(200, with(decision(LIST, "allow"), "scope", "team-a"));

    assertThat(weir.screen(PAGE).isUsable()).isTrue();
    assertThat(weir.check(LIST).isAllowed()).isTrue();
    assertThat(callersPorts).hasSize(2).containsOnly(callersPorts.get(0));
  }

  @Test
  void eachKindOfErrorHoldsOrThrows() {
    will(400, Map.of("error", "no\n\033such field"));
    will(503, Map.of("error", "Kafka is silent"));
    will(401, Map.of("error", "no valid token"));
    will(307, "");

    Screened refused = weir.screen(PAGE);
    assertThat(refused.verdict().reason()).isEqualTo(Reason.INVALID_REQUEST);
    assertThat(refused.verdict().detail()).isEqualTo("HTTP 400: no  such field");
    assertThat(weir.check(LIST).outage().orElseThrow()).hasMessageContaining("Kafka is silent");
    assertThatThrownBy(() -> weir.check(LIST)).hasMessageContaining("401: no valid token");
    assertThatThrownBy(() -> weir.screen(PAGE)).hasMessageContaining("307");
    assertThat(callersPorts).as("the redirect is not followed").hasSize(4);
  }

  @Test
  void anotherScopesSandboxIsNotTaken() {
    will(200, new Sandbox("lax", List.of("/"), List.of(), List.of(), List.of(), 1, List.of()));

    try (WeirClient careful = client(url).scope("careful").connect()) {
      assertThatThrownBy(careful::sandbox).hasMessageContaining("not this scope's sandbox");
    }
  }

  @Test
  void anOverloadedGatewayIsAskedAgain() {
    will(429, Map.of("error", "busy"));
    will(200, verdict(PAGE, "auto"));

    assertThat(weir.screen(PAGE).isUsable()).isTrue();
  }

  @Test
  void aWaitForAReviewOutlastsAnOutageAndIgnoresAnothersReview() {
    Map<String, Object> asks = decision(LIST, "require_approval");
    will(200, asks);
    will(200, review(with(asks, "ticket", "0-2"), "approved"));
    will(200, review(asks, "denied"));

    Checked reviewed = weir.awaitReview(weir.check(LIST), LONG);

    assertThat(reviewed.review()).isPresent();
    assertThat(reviewed.isAllowed()).isFalse();
  }

  @Test
  void aReviewOfWeirsLateVerdictCoversTheClientsOwn() {
    will(503, "");
    will(200, review(with(verdict(PAGE, "strict"), "scope", "team-a"), "approved"));

    assertThat(weir.awaitReview(weir.screen(PAGE), LONG).isUsable()).isTrue();
  }

  @Test
  void noWaitIsMadeForAReviewThatIsNotDue() {
    will(200, with(verdict(PAGE, "unscreened"), "reason", "screen_unavailable"));
    will(410, Map.of("error", "no review is due"));
    Screened held = weir.screen(PAGE);

    assertThat(weir.awaitReview(held, Duration.ofDays(1))).isSameAs(held);
  }

  @Test
  void aWaitForAReviewFailsIfAnOutageOutlastsIt() {
    will(200, verdict(PAGE, "strict"));
    Screened held = weir.screen(PAGE);
    server.stop(0);

    assertThatThrownBy(() -> weir.awaitReview(held, Duration.ofMillis(50)))
        .hasMessageContaining(url);
  }

  @Test
  void whenWeirIsAwayTheCauseSaysHowToStartIt() {
    server.stop(0);

    Screened held = weir.screen(PAGE);

    assertThat(held.verdict().decision()).isEqualTo(Decision.UNSCREENED);
    assertThat(held.verdict().detail()).contains(url, "start it with `weir dev`");
    assertThat(weir.check(LIST).decision().reason()).contains("start it with `weir dev`");
    assertThat(weir.awaitReview(held, Duration.ofDays(1))).isSameAs(held);
  }

  @Test
  void aSilentGatewayIsHungUpOn() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      WeirClient.Builder builder = client("http://127.0.0.1:" + silent.getLocalPort());
      WeirClient patient = builder.connect();
      CompletableFuture<Checked> waiting = patient.checkAsync(LIST);
      try (Socket call = silent.accept()) {
        call.setSoTimeout((int) LONG.toMillis());
        assertThat(call.getInputStream().read()).isEqualTo('P');
        patient.close();
        assertThat(new String(call.getInputStream().readAllBytes(), UTF_8)).contains("/v1/check");
      }
      assertThatThrownBy(waiting::get).hasMessageContaining("closed");

      try (WeirClient hasty = builder.timeout(Duration.ofMillis(200)).connect()) {
        assertThat(hasty.check(LIST).decision().reason()).contains("no answer in 200 ms");
      }
    }
  }

  @Test
  void anHttpsGatewayNeedsACertificateThatIsTrusted(@TempDir Path folder) throws Exception {
    SSLContext tls = selfSigned(folder.resolve("keys.p12"));
    HttpsServer secure =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    secure.setHttpsConfigurator(new HttpsConfigurator(tls));
    secure.createContext("/", this::answer);
    secure.start();
    will(200, decision(LIST, "allow"));
    WeirClient.Builder builder = client("https://127.0.0.1:" + secure.getAddress().getPort());
    try (WeirClient doubting = builder.connect();
        WeirClient trusting = builder.tls(tls).connect()) {
      assertThat(doubting.check(LIST).isAllowed()).isFalse();
      assertThat(callersPorts).isEmpty();
      assertThat(trusting.check(LIST).isAllowed()).isTrue();
    } finally {
      secure.stop(0);
    }
  }

  @Test
  void moreCallsThanConnectionsAllGetTheirTurn() {
    Queue<Runnable> started = new ConcurrentLinkedQueue<>();
    List<Integer> ran = new CopyOnWriteArrayList<>();
    Lane lane = new Lane(started::add, 2);
    List.of(1, 2, 3, 4, 5).forEach(task -> lane.execute(() -> ran.add(task)));

    while (!started.isEmpty()) {
      assertThat(started).hasSizeLessThanOrEqualTo(2);
      started.remove().run();
    }

    assertThat(ran).containsExactly(1, 2, 3, 4, 5);
  }

  @Test
  void aFreshJvmLoadsNeitherKafkaNorTls() throws Exception {
    will(200, decision(LIST, "allow"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Process fresh =
        new ProcessBuilder(
                java, "-Xint", "-verbose:class", "-cp", classes, Once.class.getName(), url)
            .redirectErrorStream(true)
            .start();

    String loaded = new String(fresh.getInputStream().readAllBytes(), UTF_8);

    await().atMost(LONG).until(() -> !fresh.isAlive());
    assertThat(loaded.lines()).contains("allowed: true");
    assertThat(
            loaded.lines().filter(line -> line.matches(".* (org.apache.kafka|sun.security.ssl).*")))
        .isEmpty();
  }

  /** A short-lived command. */
  static final class Once {
    private Once() {}

    public static void main(String[] args) {
      try (WeirClient weir = WeirClient.builder(GatewayLink.of(args[0], "token")).connect()) {
        System.out.println(
            "allowed: " + weir.check(Action.ofCommand("list", null, "ls")).isAllowed());
      }
    }
  }

  private static WeirClient.Builder client(String url) {
    return WeirClient.builder(GatewayLink.of(url, "token")).timeout(LONG);
  }

  private static SSLContext selfSigned(Path file) throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command = new ArrayList<>(List.of(keytool, "-keystore", file.toString()));
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-storepass", "password"));
    command.addAll(List.of("-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), "password".toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, "password".toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }

  private void will(int status, Object body) {
    script.add(new Scripted(status, body));
  }

  private void answer(HttpExchange call) throws IOException {
    call.getRequestBody().readAllBytes();
    callersPorts.add(call.getRemoteAddress().getPort());
    Scripted next = script.remove();
    byte[] body = Wire.encode(next.body());
    call.getResponseHeaders().add("Location", url + "/elsewhere");
    call.sendResponseHeaders(next.status(), body.length);
    call.getResponseBody().write(body);
    call.close();
  }
}
