package dev.weir.app.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Subcommand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code weir label}. */
@Command(
    name = "label",
    description = "Mark requests as injections or benign, for weir compare.",
    footer = {
      "%nWEIR_TOKEN holds an analyst's token. A file's rows have id and label, and may",
      "have request (the key) and scope. Rows with no label are passed over.",
      "%nExamples:",
      "  weir label injection r-1 r-2",
      "  weir label none r-1",
      "  weir label --file labels.csv"
    })
public final class LabelCommand extends Subcommand {
  private static final int BATCH = 500;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "LABEL",
      description = "injection, benign, or none to remove a label.")
  private @Nullable String label;

  @Parameters(index = "1..*", paramLabel = "ID", description = "The requests' ids.")
  private @Nullable List<String> ids;

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "Labels as CSV (*.csv) or JSON Lines; - is standard input.")
  private @Nullable String file;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "The request's key, if its id was used for other content too.")
  private @Nullable String key;

  @Option(names = "--scope", paramLabel = "S", description = "Look in this scope only.")
  private @Nullable String scope;

  @Mixin private ServerOptions server;

  @Override
  public Integer call() {
    List<LabelChange> markings = markings();
    ConsoleClient console = server.connect(terminal());
    if (markings.stream().map(LabelChange::label).distinct().count() > 1) {
      requireAgreement(console, markings);
    }
    List<LabelChange> refusals = new ArrayList<>();
    send(
        console,
        markings,
        false,
        (marking, result) -> {
          if (!report(marking, result)) {
            refusals.add(marking);
          }
        });
    int refused = refusals.size();
    if (markings.size() > 1) {
      terminal().note((markings.size() - refused) + " of " + markings.size() + " stored.");
    }
    return refused == 0 ? ExitStatus.OK : ExitStatus.FAILED;
  }

  /** Rows may name one request in different ways, so the console is asked which each one means. */
  private static void requireAgreement(ConsoleClient console, List<LabelChange> markings) {
    Map<String, LabelChange> byKey = new HashMap<>();
    send(
        console,
        markings,
        true,
        (marking, result) -> {
          LabelChange first =
              result.has("key") ? byKey.putIfAbsent(result.path("key").asText(), marking) : null;
          if (first != null && !first.label().equals(marking.label())) {
            throw new CommandException(
                "%s says %s and %s says %s, of the same request; nothing was stored"
                    .formatted(first.place(), first.label(), marking.place(), marking.label()));
          }
        });
  }

  private static void send(
      ConsoleClient console,
      List<LabelChange> markings,
      boolean dryRun,
      BiConsumer<LabelChange, JsonNode> to) {
    for (int from = 0; from < markings.size(); from += BATCH) {
      List<LabelChange> batch = markings.subList(from, Math.min(from + BATCH, markings.size()));
      JsonNode results =
          console.post("labels", Map.of("labels", batch, "dry_run", dryRun)).path("results");
      for (int i = 0; i < batch.size(); i++) {
        to.accept(batch.get(i), results.path(i));
      }
    }
  }

  private List<LabelChange> markings() {
    if (file != null && label == null && key == null && scope == null) {
      List<LabelChange> read = LabelFile.read(file, terminal());
      if (read.isEmpty()) {
        throw new CommandException(file + ": no row has a label");
      }
      return read;
    }
    if (file != null || label == null || ids == null) {
      throw new CommandException("give a label and ids, or --file alone; see weir label --help");
    }
    String value = LabelChange.labelOf(label, "");
    return ids.stream().map(id -> new LabelChange(id, key, scope, value, id)).toList();
  }

  /** Returns whether it was stored. */
  private boolean report(LabelChange marking, JsonNode result) {
    boolean stored = result.has("label");
    if (json()) {
      terminal().json(result);
    } else if (stored) {
      terminal().result(ReviewPrinter.text(result, "id") + ": " + marking.label());
    }
    if (result.has("replaced")) {
      String was = result.at("/replaced/label").asText();
      String by = result.at("/replaced/analyst").asText();
      terminal().note(marking.place() + ": it was " + was + ", by " + by);
    }
    if (!stored) {
      terminal().note("weir: " + marking.place() + ": " + result.path("error").asText());
    }
    return stored;
  }
}
