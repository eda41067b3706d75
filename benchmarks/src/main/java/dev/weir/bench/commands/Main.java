package dev.weir.bench.commands;

import dev.weir.bench.rig.Jvm;
import java.io.IOException;
import java.util.List;

/**
 * Starts the measurement in a JVM whose heap is fixed and resident, so all growth is native. Given
 * files or folders, it counts the {@link Questions} about their commands instead.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length > 0) {
      Questions.measure(List.of(args));
      return;
    }
    List<String> options = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");
    System.exit(
        new ProcessBuilder(Jvm.command(options, Judging.class)).inheritIO().start().waitFor());
  }
}
