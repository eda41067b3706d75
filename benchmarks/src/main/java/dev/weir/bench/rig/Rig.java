package dev.weir.bench.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A broker in a process of its own, and a scripted provider in this one. Their folder is removed
 * after a run that succeeds, and keeps the logs of one that fails.
 */
public final class Rig {
  /** Starts soonest and costs least in a short run. */
  public static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private static final Pattern BROKER_PORT = Pattern.compile("kafka=127\\.0\\.0\\.1:(\\d+)");

  private final Path folder;
  private final ScriptedProvider provider = new ScriptedProvider();
  private final List<Child> children = new ArrayList<>();
  private Child broker;
  private int port;

  private Rig(Path folder) {
    this.folder = folder;
    this.broker = launchBroker();
    this.port =
        Integer.parseInt(
            BROKER_PORT.matcher(broker.awaitReady()).results().findFirst().orElseThrow().group(1));
  }

  /** The body of a benchmark. */
  public interface Run {
    void on(Rig rig) throws Exception;
  }

  /** Runs it, and ends this JVM: with status 1 if it throws. */
  public static void main(Run run) throws IOException {
    Path folder = Files.createTempDirectory("weir-bench-");
    try {
      Rig rig = new Rig(folder);
      try {
        run.on(rig);
      } finally {
        rig.children.forEach(Child::kill);
      }
    } catch (Exception e) {
      System.err.println("FAILED: " + e + "\nLogs are kept in " + folder);
      System.exit(1);
    }
    Folders.delete(folder);
    System.exit(0);
  }

  public ScriptedProvider provider() {
    return provider;
  }

  public String bootstrap() {
    return "127.0.0.1:" + port;
  }

  int port() {
    return port;
  }

  public Path folder() {
    return folder;
  }

  public Child broker() {
    return broker;
  }

  /** Starts the broker again, on the same port and data, once its process has ended. */
  public void reviveBroker() {
    broker = launchBroker();
    broker.awaitReady();
  }

  /** Starts Weir's command line, as its launcher does. */
  public Child weir(String name, String javaOptions, String... arguments) {
    return weir(name, Map.of(), javaOptions, arguments);
  }

  /** The same, with further environment variables. */
  public Child weir(
      String name, Map<String, String> environment, String javaOptions, String... arguments) {
    List<String> command = new ArrayList<>(List.of("app/src/main/sh/weir"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("XDG_STATE_HOME", folder.toString());
    builder.environment().putAll(environment);
    builder.environment().put("WEIR_JAR", "app/target/weir.jar");
    // Native libraries are unpacked there, and a killed process does not remove them.
    builder.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=" + folder + " " + javaOptions);
    return start(name, builder);
  }

  public Child start(String name, ProcessBuilder builder) {
    Child child = Child.start(builder, folder.resolve(children.size() + "-" + name + ".log"));
    children.add(child);
    return child;
  }

  private Child launchBroker() {
    return weir(
        "broker",
        "-Xmx1g -Xmn256m " + QUICK_JVM,
        "dev",
        "--broker-only",
        "--port=" + port,
        "--data=" + folder);
  }
}
