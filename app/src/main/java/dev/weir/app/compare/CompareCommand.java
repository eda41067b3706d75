package dev.weir.app.compare;

import dev.weir.analysis.RandomSample;
import dev.weir.analysis.Selection;
import dev.weir.analysis.Subset;
import dev.weir.analysis.Trials;
import dev.weir.analysis.archive.Archive;
import dev.weir.analysis.archive.ArchiveException;
import dev.weir.analysis.archive.Study;
import dev.weir.app.cli.BootstrapOption;
import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.ProgressLine;
import dev.weir.app.cli.Subcommand;
import dev.weir.client.WeirException;
import dev.weir.topology.Deployment;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code weir compare}. */
@Command(
    name = "compare",
    description = "Compare screeners, from their shadows' comparisons and analysts' labels.",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  weir compare --since 7d --scope team-a",
      "  weir compare --list disagreements    what to label, to learn which is right",
      "  weir compare --list sample           what to label, for overall rates",
      "  weir compare --threshold 0.9,0.99     what those would hold, miss and wrongly flag",
      "  weir compare --export rows > all.jsonl",
      "  weir compare --export csv > disagreements.csv",
      "  weir compare --list labelled --export eval > labelled.jsonl"
    })
public final class CompareCommand extends Subcommand {
  private static final int SCREENFUL = 20;

  /** What {@code --list} takes. */
  enum Listed {
    DISAGREEMENTS,
    SAMPLE,
    LABELLED,
    UNAVAILABLE,
    ALL
  }

  /** What {@code --export} takes. */
  enum Format {
    CSV,
    EVAL,
    ROWS
  }

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Only comparisons written in this time, such as 7d. Default: all.")
  private @Nullable Duration since;

  @Option(
      names = "--from",
      paramLabel = "INSTANT",
      description = "Only those written from this time on, in place of --since.")
  private @Nullable String from;

  @Option(
      names = "--until",
      paramLabel = "INSTANT",
      description = "Only those written before this, such as 2026-01-05T09:00:00Z.")
  private @Nullable String until;

  @Option(names = "--scope", paramLabel = "S", description = "Only requests of this scope.")
  private @Nullable String scope;

  @Option(
      names = "--source",
      paramLabel = "TAG",
      description = "Only requests with an item of this source; a final * matches any text.")
  private @Nullable String source;

  @Option(names = "--shadow", paramLabel = "NAME", description = "Only pairs with this shadow.")
  private @Nullable String shadow;

  @Option(
      names = "--threshold",
      paramLabel = "SCORE",
      arity = "0..1",
      split = ",",
      fallbackValue = "0.1,0.3,0.5,0.7,0.8,0.9,0.95,0.99,0.999",
      description =
          "Show what these thresholds would hold, miss and wrongly flag. Default: nine from 0.1 to"
              + " 0.999.")
  private @Nullable List<Double> thresholds;

  @Option(
      names = "--list",
      paramLabel = "WHAT",
      arity = "0..1",
      fallbackValue = "disagreements",
      description =
          "Show requests in place of figures: disagreements, sample, labelled, unavailable or all.")
  private @Nullable Listed listed;

  @Option(names = "--whole", description = "List all of each request's content, not an excerpt.")
  private boolean whole;

  @Option(
      names = "--export",
      paramLabel = "FORMAT",
      description =
          "Print the disagreements, or what --list names, as csv, or those with a label as eval"
              + " (for weir eval and training). Or print rows: every request, without its content,"
              + " as JSON Lines for DuckDB or pandas.")
  private @Nullable Format format;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description =
          "At most this many requests a pair. Default: 50 of the sample; otherwise 20, or all with"
              + " --json or --export.")
  private @Nullable Integer limit;

  @Mixin private BootstrapOption bootstrap;

  @Override
  public Integer call() {
    checkOptions();
    Instant start = since == null ? instant("--from", from) : Instant.now().minus(since);
    Selection selection = new Selection(start, instant("--until", until), scope, source);
    Trials trials = trials();
    Deployment deployment = bootstrap.deployment(readSetup());
    try (Archive archive = new Archive(deployment.kafka().forClients(), deployment.topics())) {
      List<Study> studies;
      try (ProgressLine progress = new ProgressLine(terminal(), "Reading comparisons")) {
        studies = archive.read(selection, shadow, trials, progress);
      }
      if (archive.unreadable() > 0) {
        terminal().note("Records passed over as unreadable: " + archive.unreadable());
      }
      if (studies.isEmpty()) {
        terminal().note("No comparisons match. weir shadow NAME --since 7d writes some.");
      }
      if (format == Format.ROWS) {
        printRows(archive, selection, studies);
      } else {
        print(studies);
      }
    } catch (ArchiveException | WeirException e) {
      throw new CommandException(String.valueOf(e.getMessage()), e);
    }
    return ExitStatus.OK;
  }

  private void printRows(Archive archive, Selection selection, List<Study> studies) {
    archive.forEachCounted(
        selection, studies, (done, total) -> {}, found -> terminal().json(FlatRow.of(found)));
  }

  private void print(List<Study> studies) {
    if (listed != null || format != null) {
      new Listing(terminal(), subset(), limit(), writer()).print(studies);
    } else if (json()) {
      studies.forEach(study -> terminal().json(study.report()));
    } else if (thresholds != null) {
      studies.forEach(new ThresholdPrinter(terminal())::print);
    } else {
      new ReportPrinter(terminal()).print(studies);
    }
  }

  private void checkOptions() {
    if (limit != null && limit < 1) {
      throw new CommandException("--limit must be at least 1, but is " + limit);
    }
    if ((limit != null || whole) && listed == null && format == null) {
      throw new CommandException("--limit and --whole go with --list or --export");
    }
    if (since != null && from != null) {
      throw new CommandException("give either --since or --from");
    }
    if (thresholds != null && (listed != null || format != null)) {
      throw new CommandException("--threshold gives figures, so it takes no --list or --export");
    }
    if (format == Format.ROWS && (listed != null || limit != null)) {
      throw new CommandException(
          "--export rows prints every request; leave out --list and --limit");
    }
    if (format == Format.CSV && json()) {
      throw new CommandException("give either --json or --export csv");
    }
    if (format == Format.EVAL && (listed == Listed.SAMPLE || listed == Listed.UNAVAILABLE)) {
      throw new CommandException(
          "--export eval needs labels: use it with --list labelled, which includes the sample");
    }
  }

  private Trials trials() {
    try {
      return thresholds == null ? Trials.NONE : new Trials(thresholds, thresholds, source);
    } catch (IllegalArgumentException e) {
      throw new CommandException("--threshold: " + e.getMessage(), e);
    }
  }

  private static @Nullable Instant instant(String option, @Nullable String time) {
    try {
      return time == null
          ? null
          : Instant.ofEpochMilli(OffsetDateTime.parse(time).toInstant().toEpochMilli());
    } catch (DateTimeParseException | ArithmeticException e) {
      throw new CommandException(option + " must be a time such as 2026-01-05T09:00:00Z", e);
    }
  }

  private Subset subset() {
    return switch (listed == null ? Listed.DISAGREEMENTS : listed) {
      case DISAGREEMENTS -> format == Format.EVAL ? Subset.SETTLED : Subset.DISAGREEMENTS;
      case SAMPLE -> Subset.SAMPLE;
      case LABELLED -> Subset.LABELLED;
      case UNAVAILABLE -> Subset.UNAVAILABLE;
      case ALL -> Subset.ALL;
    };
  }

  private int limit() {
    if (limit != null) {
      return limit;
    }
    if (listed == Listed.SAMPLE) {
      return RandomSample.BLOCK;
    }
    return format == null && !json() ? SCREENFUL : Integer.MAX_VALUE;
  }

  private CaseWriter writer() {
    if (format != null) {
      return format == Format.CSV ? new CsvWriter(terminal()) : new EvalWriter(terminal());
    }
    return json()
        ? found -> terminal().json(CaseLine.of(found))
        : new TextWriter(terminal(), whole, listed == Listed.SAMPLE);
  }
}
