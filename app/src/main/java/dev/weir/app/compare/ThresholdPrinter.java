package dev.weir.app.compare;

import static dev.weir.app.compare.TablePrinter.MOST_GROUPS;
import static dev.weir.app.compare.TablePrinter.row;

import dev.weir.analysis.Scores;
import dev.weir.analysis.archive.Study;
import dev.weir.app.cli.Terminal;
import dev.weir.app.cli.Terminal.Style;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What other thresholds would do, for each screener of a pair that gives scores. */
final class ThresholdPrinter {
  private final Terminal terminal;
  private final TablePrinter printer;

  ThresholdPrinter(Terminal terminal) {
    this.terminal = terminal;
    this.printer = new TablePrinter(terminal);
  }

  void print(Study study) {
    terminal.result(terminal.styled(Style.BOLD, Terminal.safe(Words.title(study.pair()))));
    for (Scores scores : study.report().scores()) {
      print(scores.role().nameIn(study.pair()), scores);
    }
    printer.line(
        study.report().scores().isEmpty()
            ? "Neither screener gives scores, so there is no threshold to choose."
            : study.report().sample().conclusion());
    terminal.result("");
  }

  private void print(String name, Scores scores) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(heading("threshold of " + name));
    scores.outcomes().forEach(one -> rows.add(line(number(one.threshold()), one.overall())));
    printer.table(rows);
    printer.line(present(scores.present()));
    Scores.Outcome last = scores.outcomes().get(scores.outcomes().size() - 1);
    if (scores.outcomes().size() == 2) {
      bySource(last);
      terminal.result("");
      printer.line("# In the configuration, for a screener of type local");
      String.valueOf(last.configuration()).lines().forEach(printer::line);
    } else {
      printer.line("Name one threshold to see it by source, with its lines of configuration.");
    }
    terminal.result("");
  }

  private void bySource(Scores.Outcome outcome) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(heading("source, at " + number(outcome.threshold())));
    outcome.bySource().stream()
        .limit(MOST_GROUPS)
        .forEach(effect -> rows.add(line(effect.source(), effect)));
    printer.table(rows);
    if (outcome.bySource().size() > MOST_GROUPS) {
      printer.line(
          "and " + (outcome.bySource().size() - MOST_GROUPS) + " more, which --json shows");
    }
  }

  private static List<String> heading(String first) {
    return row(first, "requests", "held", "injections missed", "false alarms");
  }

  private static List<String> line(@Nullable String name, Scores.Effect effect) {
    return row(
        name,
        effect.requests(),
        effect.held(),
        effect.misses().text(),
        effect.falseAlarms().text());
  }

  private static String present(Scores.Present present) {
    Double passed = present.highestPassed();
    Double flagged = present.lowestFlagged();
    return "Now "
        + (passed == null ? "nothing passes" : "the highest score that passes is " + number(passed))
        + ", and "
        + (flagged == null ? "nothing is flagged" : "the lowest flagged is " + number(flagged))
        + (present.single() ? "." : ", so something besides one threshold decides.");
  }

  private static String number(@Nullable Double threshold) {
    return threshold == null
        ? "as it is"
        : BigDecimal.valueOf(threshold).stripTrailingZeros().toPlainString();
  }
}
