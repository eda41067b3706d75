package dev.weir.app.serve;

import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Subcommand;
import dev.weir.app.config.Setup;
import dev.weir.classifier.Screener;
import dev.weir.topology.Deployment;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code weir dev}. */
@Command(
    name = "dev",
    description = "Run an embedded Kafka, the pipeline and its shadows until stopped.",
    footer = {
      "%nExamples:",
      "  weir dev",
      "  weir dev --config weir.yaml --data weir-data",
      "  weir dev --broker-only --port 19092"
    })
public final class DevCommand extends Subcommand {
  @Option(names = "--port", description = "Kafka's port; 0 picks a free one. Default: 9092.")
  private int port = 9092;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Keep topics and state here. Default: a folder that is removed at the end.")
  private @Nullable Path data;

  @Option(names = "--broker-only", description = "Start Kafka alone, with no topics.")
  private boolean brokerOnly;

  @Mixin private HttpPortOption httpPort;

  @Override
  public Integer call() throws InterruptedException {
    Setup setup = readSetup();
    int kafkaPort = HttpPortOption.checked("--port", port);
    try (Service service = new Service(setup)) {
      if (brokerOnly) {
        Deployment deployment = service.startBroker(data, kafkaPort);
        service.announce(terminal(), "kafka=" + deployment.kafka().bootstrapServers());
      } else {
        startAll(setup, service, kafkaPort);
      }
      service.awaitSignal();
    }
    return ExitStatus.OK;
  }

  private void startAll(Setup setup, Service service, int kafkaPort) throws InterruptedException {
    Site site = Site.of(setup.http(), httpPort.value(), terminal().env()).withSignIn();
    Screener screener = service.resources().add(setup.openScreener());
    List<Screener> shadows =
        service.openShadows(Objects.requireNonNullElse(setup.shadows(), List.of()));
    Deployment deployment = service.startBroker(data, kafkaPort);
    service.startPipeline(deployment, screener, shadows, null);
    site.addGuarded(() -> GatewayPart.start(setup, deployment, service.resources()));
    site.addGuarded(() -> ConsolePart.start(setup, deployment, screener, data, service));
    String url = service.startHttp(site);
    if (service.awaitReady()) {
      service.announce(terminal(), RunCommand.describe(deployment, url, screener));
    }
  }
}
