package dev.weir.app.serve;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Subcommand;
import dev.weir.runtime.DataFolder;
import dev.weir.runtime.WeirBuilder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code weir dev}. */
@Command(
    name = "dev",
    description = "Run an embedded Kafka, the pipeline and its shadows until stopped.",
    footer = {
      "%nWhile it runs, your hooks, relays and clients find it by ~/.local/state/weir/agent.env,"
          + " which holds an agent's token only. With http.tokens configured, set WEIR_URL and"
          + " WEIR_TOKEN for them.",
      "%nExamples:",
      "  weir dev",
      "  weir dev --config weir.yaml --data weir-data",
      "  weir dev --broker-only --temporary --port 19092"
    })
public final class DevCommand extends Subcommand {
  @Option(names = "--port", description = "Kafka's port; 0 picks a free one. Default: 9092.")
  private int port = 9092;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "Keep topics, reviews, grants and labels here. Default: weir in your data folder, such"
              + " as ~/.local/share/weir.")
  private @Nullable Path data;

  @Option(
      names = "--temporary",
      description = "Keep nothing: use a folder that is removed at the end.")
  private boolean temporary;

  @Option(names = "--broker-only", description = "Start Kafka alone, and create no topics.")
  private boolean brokerOnly;

  @Mixin private HttpPortOption httpPort;

  @Override
  public Integer call() throws InterruptedException {
    if (temporary && data != null) {
      throw new CommandException("give --data or --temporary, not both");
    }
    Path folder = temporary || data != null ? data : usualFolder();
    WeirBuilder weir =
        weir().embeddedKafka(HttpPortOption.checked("--port", port)).dataFolder(folder);
    if (brokerOnly) {
      serveBroker(weir);
    } else {
      serveAll(weir.gateway().console().httpPort(httpPort.value()), folder);
    }
    return ExitStatus.OK;
  }

  private void serveBroker(WeirBuilder weir) throws InterruptedException {
    try (Foreground foreground = new Foreground(weir::startBroker)) {
      foreground.announce(terminal());
      foreground.awaitSignal();
    }
  }

  private void serveAll(WeirBuilder weir, @Nullable Path folder) throws InterruptedException {
    try (Foreground foreground = new Foreground(weir::start)) {
      if (!foreground.awaitReady()) {
        return;
      }
      // Before the ready line, so that a script which waits for that finds the file.
      try (AgentFile agents = AgentFile.write(foreground.weir().http(), terminal())) {
        foreground.announce(terminal(), foreground.screenerFields(), foreground.httpFields());
        if (data == null && !temporary) {
          terminal().note("Requests, reviews, grants and labels are kept in " + folder);
        }
        foreground.awaitSignal(agents::restore);
      }
    }
  }

  private Path usualFolder() {
    return DataFolder.usual(System.getProperty("os.name"), terminal().env());
  }
}
