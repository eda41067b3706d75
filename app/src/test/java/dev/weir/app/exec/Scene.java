package dev.weir.app.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.runtime.WeirRuntime;
import dev.weir.sandbox.Caller;
import dev.weir.sandbox.ExecMain;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * One real Weir for all of the sandbox's tests, with a throwaway home and two servers. The policy
 * lists the address of {@link #listed}, and not that of {@link #unlisted}.
 */
final class Scene implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(2);
  static final String SECRET = "tide-0123456789-secret";

  private static final String POLICY =
      """
      org:
        egress: {denied_hosts: [127.0.0.3]}
        sandbox:
          read_paths: [~/shelf, ~/missing, %s]
          write_paths: [~/cache]
          env: [PASSED, DEPLOY_KEY]
          addresses: [127.0.0.2, 127.0.0.3]
      scopes:
        a: {}
        reader: {}
        b: {sandbox: {read_paths: [], write_paths: [], env: [], addresses: []}}
        brief: {sandbox: {time_limit: 2s}}
        watched: {posture: strict}
      """;

  final Path root = Files.createTempDirectory("weir-exec-test").toRealPath();
  final Path home = root.resolve("home");
  final Path served = Files.createDirectory(root.resolve("served"));
  final Site listed = new Site("127.0.0.2", served);
  final Site unlisted = new Site("127.0.0.1", served);
  final Map<String, String> env = new HashMap<>();

  private final HttpClient http = HttpClient.newHttpClient();
  private final WeirRuntime weir;

  record Ran(int status, String out, String err) {
    String succeeded() {
      assertThat(status).as(toString()).isZero();
      return out;
    }
  }

  /** Hands the scene to a test's constructor, and closes it after the last test. */
  static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Scene.class;
    }

    @Override
    public Scene resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Scene.class);
    }
  }

  Scene() throws Exception {
    write(home.resolve("shelf/book"), "a book\n");
    write(home.resolve(".ssh/key"), "a private key\n");
    write(served.resolve("hello"), "hello\n");
    Files.createDirectory(home.resolve("cache"));
    // These two are often installed in a real home, which the sandbox hides.
    String python = prefixOf("python3", "-c", "import sys; print(sys.base_prefix)");
    String node = prefixOf("node", "-p", "path.resolve(process.execPath, '../..')");
    Path policy = write(root.resolve("conf/policy.yaml"), POLICY.formatted(python + ", " + node));
    Path config =
        write(
            root.resolve("conf/weir.yaml"),
            "screener: rules\nmask_env: [DEPLOY_KEY]\npolicy_file: " + policy);
    weir =
        WeirRuntime.builder()
            .config(config)
            .env(Map.of("DEPLOY_KEY", SECRET))
            .embeddedKafka(0)
            .dataFolder(root.resolve("var/data"))
            .gateway()
            .console()
            .httpPort(0)
            .start();
    weir.awaitReady(PATIENCE);
    env.put("HOME", home.toString());
    env.put("PATH", python + "/bin:" + node + "/bin:/usr/bin:/bin");
    env.put("LC_ALL", "C.UTF-8");
    env.put("WEIR_URL", weir.http().url());
    env.put("WEIR_TOKEN", weir.http().agentToken());
    env.putAll(Map.of("PASSED", "yes", "UNLISTED", "no", "DEPLOY_KEY", SECRET));
  }

  /** A new project's folder, in the home as most are. Its name has a space. */
  Path workspace() throws IOException {
    return Files.createTempDirectory(home, "my project");
  }

  Ran sh(Path workspace, String script) throws InterruptedException {
    return sh("a", workspace, script);
  }

  Ran sh(String scope, Path workspace, String script) throws InterruptedException {
    String wait = "--wait=" + (scope.equals("watched") ? PATIENCE.toSeconds() : 0);
    return run(
        env, "", wait, "--scope", scope, "--workspace=" + workspace, "--", "sh", "-c", script);
  }

  /** Runs a script from a file, where the command rules cannot see it. */
  Ran unseen(Path workspace, String script) throws Exception {
    Files.writeString(workspace.resolve("script.sh"), script);
    return sh(workspace, "bash script.sh");
  }

  static Ran run(Map<String, String> env, String input, String... args)
      throws InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Caller caller =
        new Caller(
            env,
            Channels.newChannel(new ByteArrayInputStream(input.getBytes(UTF_8))),
            new PrintStream(out),
            new PrintStream(err));
    int status = ExecMain.run(List.of(args), caller);
    return new Ran(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The same as a process of its own, which can be signalled. */
  Process start(Path workspace, String script, String... wrapper) throws IOException {
    List<String> command = new ArrayList<>(List.of(wrapper));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), ExecMain.class.getName()));
    command.addAll(List.of("--scope=a", "sh", "-c", script));
    ProcessBuilder builder = new ProcessBuilder(command).directory(workspace.toFile());
    builder.environment().clear();
    builder.environment().putAll(env);
    return builder.start();
  }

  /** Runs a script with no sandbox, but in the throwaway home. */
  String outside(Path folder, String script) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("bash", "-ec", script).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(env);
    builder.environment().put("GIT_CONFIG_NOSYSTEM", "1");
    for (String who : List.of("GIT_AUTHOR_", "GIT_COMMITTER_")) {
      builder.environment().putAll(Map.of(who + "NAME", "Test", who + "EMAIL", "t@example.com"));
    }
    Process process = builder.redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }

  /** Answers the next hold of this scope, as a reviewer. */
  void review(String scope, String outcome) throws Exception {
    JsonNode hold =
        await().atMost(PATIENCE).until(() -> firstHold(scope), found -> !found.isMissingNode());
    String body = "{\"id\": %s, \"outcome\": \"%s\"}".formatted(hold.get("id"), outcome);
    assertThat(api("reviews", body).path("outcome").asText()).isEqualTo(outcome);
  }

  String kafka() {
    return weir.bootstrapServers();
  }

  static Future<Ran> meanwhile(Callable<Ran> run) {
    FutureTask<Ran> task = new FutureTask<>(run);
    new Thread(task).start();
    return task;
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  @Override
  public void close() throws IOException {
    weir.close();
    listed.close();
    unlisted.close();
    Utils.delete(root.toFile());
  }

  private JsonNode firstHold(String scope) throws Exception {
    JsonNode queue = api("queue?fresh=true", null);
    for (JsonNode hold : queue.path("holds")) {
      if (hold.path("scope").asText().equals(scope)) {
        return hold;
      }
    }
    return queue.path("none");
  }

  private JsonNode api(String route, String body) throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(weir.http().url() + "/api/" + route))
            .header("x-api-key", weir.http().signInLink().replaceFirst(".*token=", ""))
            .header("Content-Type", "application/json");
    if (body != null) {
      request.POST(BodyPublishers.ofString(body));
    }
    return new ObjectMapper().readTree(http.send(request.build(), BodyHandlers.ofString()).body());
  }

  private static String prefixOf(String... command) throws IOException {
    Process process = new ProcessBuilder(command).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    return Path.of(printed.strip()).toRealPath().toString();
  }
}
