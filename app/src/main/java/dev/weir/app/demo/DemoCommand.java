package dev.weir.app.demo;

import static org.apache.kafka.clients.consumer.ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG;

import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Subcommand;
import dev.weir.app.serve.Foreground;
import dev.weir.app.serve.HttpPortOption;
import dev.weir.client.TopicReader;
import dev.weir.client.VerdictChannel;
import dev.weir.runtime.WeirBuilder;
import dev.weir.runtime.config.Setup;
import dev.weir.topology.Deployment;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code weir demo}. */
@Command(
    name = "demo",
    description = "Send a dozen samples through an embedded Kafka and the real pipeline.",
    footer = {
      "%nExamples:",
      "  weir demo",
      "  weir demo --console",
      "  weir demo --config weir.yaml"
    })
public final class DemoCommand extends Subcommand {
  private static final List<String> DEFAULT_SHADOWS = List.of("rules");

  @Option(
      names = "--console",
      description = "Then stay up, and serve the console with the samples in it.")
  private boolean console;

  @Mixin private HttpPortOption httpPort;

  @Override
  public Integer call() throws InterruptedException {
    List<Sample> samples = Sample.all();
    WeirBuilder weir = weir().embeddedKafka(0).defaultShadows(DEFAULT_SHADOWS).removeUnlessHeld();
    if (console) {
      weir.console().httpPort(httpPort.value());
    }
    try (Foreground foreground = new Foreground(weir::start)) {
      terminal().note("Waiting for the pipeline, on an embedded Kafka...");
      Setup setup = foreground.weir().setup();
      Deployment deployment = setup.deployment();
      List<String> shadows = Objects.requireNonNullElse(setup.shadows(), DEFAULT_SHADOWS);
      requireNotStopped(foreground.awaitReady());
      terminal().note("Sending " + samples.size() + " samples to " + deployment.topics().inbound());
      List<Verdict> verdicts = send(foreground, deployment, samples);
      if (json()) {
        verdicts.forEach(terminal()::json);
      } else {
        DemoReport report = new DemoReport(terminal());
        report.verdicts(samples, verdicts, setup.screener());
        report.firstCut(samples, verdicts);
      }
      List<Comparison> comparisons = compare(foreground, deployment, verdicts, shadows.size());
      List<SampleActions.Step> steps = SampleActions.afterASoftAttack(foreground.weir());
      if (json()) {
        comparisons.forEach(terminal()::json);
      } else {
        new DemoReport(terminal()).steps(steps);
        report(setup, shadows, comparisons);
      }
      if (console) {
        SampleActions.publish(foreground.weir());
        terminal().note("The console is up until you press Ctrl-C.");
        foreground.announce(terminal(), foreground.httpFields());
        foreground.awaitSignal();
      }
    }
    return ExitStatus.OK;
  }

  private static List<Verdict> send(
      Foreground foreground, Deployment deployment, List<Sample> samples)
      throws InterruptedException {
    try (VerdictChannel channel =
        VerdictChannel.connect(deployment.kafka().forClients(), deployment.topics())) {
      List<CompletableFuture<Verdict>> verdicts =
          samples.stream().map(sample -> channel.screen(sample.request())).toList();
      requireNotStopped(
          foreground.waitUntil(() -> verdicts.stream().allMatch(CompletableFuture::isDone)));
      return verdicts.stream().map(CompletableFuture::join).toList();
    }
  }

  private static List<Comparison> compare(
      Foreground foreground, Deployment deployment, List<Verdict> verdicts, int shadows)
      throws InterruptedException {
    List<String> compared =
        verdicts.stream()
            .filter(verdict -> verdict.decision() != Decision.SKIPPED)
            .filter(verdict -> verdict.reason() != Reason.INVALID_REQUEST)
            .map(Verdict::id)
            .toList();
    try (TopicReader reader =
        new TopicReader(deployment.kafka().forClients(), Map.of(FETCH_MAX_WAIT_MS_CONFIG, 50))) {
      String topic = deployment.topics().comparisons();
      requireNotStopped(
          foreground.waitUntil(
              () -> comparisonsIn(reader, topic).size() >= compared.size() * shadows));
      return comparisonsIn(reader, topic).stream()
          .sorted(Comparator.comparingInt(comparison -> compared.indexOf(comparison.id())))
          .toList();
    }
  }

  private static List<Comparison> comparisonsIn(TopicReader reader, String topic) {
    List<Comparison> read = new ArrayList<>();
    reader.read(
        reader.extent(topic, null),
        record -> read.add(Wire.decode(record.value(), Comparison.class)),
        passed -> {});
    return read;
  }

  private void report(Setup setup, List<String> shadows, List<Comparison> comparisons) {
    DemoReport report = new DemoReport(terminal());
    for (String shadow : shadows) {
      report.comparisons(
          comparisons.stream().filter(one -> shadow.equals(one.shadow().screener())).toList(),
          setup.screener(),
          shadow);
      if (setup.screeners().isRulesAlone(shadow)) {
        report.baselineNote();
      }
    }
    if (!console) {
      report.consoleHint();
    }
    report.nextSteps();
  }

  private static void requireNotStopped(boolean finished) {
    if (!finished) {
      throw new CommandException("the demo was stopped");
    }
  }
}
