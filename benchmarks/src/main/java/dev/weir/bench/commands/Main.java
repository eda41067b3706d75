package dev.weir.bench.commands;

import dev.weir.bench.rig.Jvm;
import java.io.IOException;
import java.util.List;

/** Starts the measurement in a JVM whose heap is fixed and resident, so all growth is native. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> options = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch");
    System.exit(
        new ProcessBuilder(Jvm.command(options, Judging.class)).inheritIO().start().waitFor());
  }
}
