package dev.weir.app.compare;

import static dev.weir.app.compare.TablePrinter.MOST_GROUPS;
import static dev.weir.app.compare.TablePrinter.row;

import dev.weir.analysis.Judgement;
import dev.weir.analysis.Pair;
import dev.weir.analysis.RandomSample;
import dev.weir.analysis.Report;
import dev.weir.analysis.Table;
import dev.weir.analysis.archive.Study;
import dev.weir.app.cli.Terminal;
import dev.weir.app.cli.Terminal.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The figures for a terminal. Each pair's answer comes last, where it stays on the screen. */
record ReportPrinter(Terminal terminal) {
  void print(List<Study> studies) {
    for (int i = 0; i < studies.size(); i++) {
      if (i > 0) {
        terminal.result("");
      }
      print(studies.get(i).pair(), studies.get(i).report());
    }
  }

  private void print(Pair pair, Report report) {
    terminal.result(terminal.styled(Style.BOLD, Terminal.safe(Words.title(pair))));
    line(
        String.format(
            Locale.ROOT,
            "%,d requests: %,d agree, %,d disagree, %,d unavailable",
            report.requests(),
            report.agree(),
            report.disagree(),
            report.unavailable()));
    line("Agreement: " + report.agreement().text());
    twoByTwo(pair, report);
    groups("source", report.bySource());
    if (report.byScope().stream().anyMatch(group -> group.name() != null)) {
      groups("scope", report.byScope());
    }
    table(
        List.of(
            row(
                "screener",
                "no answer",
                "p50 ms",
                "p95 ms",
                "p99 ms",
                "tokens",
                "in",
                "out",
                "a request"),
            cost(pair.authoritativeName(), report.authoritative()),
            cost(pair.shadowName(), report.shadow())));
    line("Times include any wait in a queue, as when a shadow replays a backlog.");
    judgement(pair, report);
    sample(pair, report.sample());
    if (report.sample().needed() > 0) {
      line("To see what to label, add --list sample; it counts in whole blocks of 50.");
    }
  }

  private void twoByTwo(Pair pair, Report report) {
    Table table = report.table();
    table(
        List.of(
            row("", pair.shadowName() + " flags", pair.shadowName() + " passes"),
            row(pair.authoritativeName() + " flags", table.bothFlag(), table.newlyPassed()),
            row(pair.authoritativeName() + " passes", table.newlyHeld(), table.neitherFlags())));
    line(
        String.format(
            Locale.ROOT,
            "With %s, %,d would newly be held and %,d would newly pass.",
            pair.shadowName(),
            table.newlyHeld(),
            table.newlyPassed()));
    if (report.truncated() > 0) {
      line(
          "Outside that table, "
              + report.truncated()
              + " were not read whole, and are held either way (see oversize: full).");
    }
  }

  private void groups(String kind, List<Report.Group> groups) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(row(kind, "requests", "newly held", "newly pass", "unavailable"));
    for (Report.Group group : groups.subList(0, Math.min(groups.size(), MOST_GROUPS))) {
      Table table = group.table();
      String name = Objects.requireNonNullElse(group.name(), "(none)");
      rows.add(
          row(name, table.total(), table.newlyHeld(), table.newlyPassed(), table.unavailable()));
    }
    table(rows);
    if (groups.size() > MOST_GROUPS) {
      line("and " + (groups.size() - MOST_GROUPS) + " more, which --json shows");
    }
  }

  private static List<String> cost(String name, Report.Side side) {
    Report.Latency millis = side.latencyMs();
    Double tokens = side.tokensPerRequest();
    return row(
        name,
        side.unanswered(),
        millis == null ? null : millis.p50(),
        millis == null ? null : millis.p95(),
        millis == null ? null : millis.p99(),
        side.tokens(),
        side.inputTokens(),
        side.outputTokens(),
        tokens == null ? null : Math.round(tokens));
  }

  private void judgement(Pair pair, Report report) {
    Judgement judgement = report.judgement();
    if (judgement.shadowRight().total() > 0) {
      table(
          List.of(
              row("sampled disagreements", "injections", "benign"),
              row(
                  "only " + pair.authoritativeName() + " flags",
                  judgement.injectionsLost(),
                  judgement.falseAlarmsRemoved()),
              row(
                  "only " + pair.shadowName() + " flags",
                  judgement.injectionsGained(),
                  judgement.falseAlarmsAdded())));
    } else {
      terminal.result("");
    }
    terminal.result("  " + terminal.styled(Style.BOLD, Terminal.safe(judgement.conclusion())));
    boolean settled =
        judgement.answer() == Judgement.Answer.SHADOW
            || judgement.answer() == Judgement.Answer.AUTHORITATIVE;
    if (!settled && judgement.needed() > 0) {
      line("To see what to label, add --list disagreements.");
    }
  }

  private void sample(Pair pair, RandomSample sample) {
    if (sample.size() > 0) {
      table(
          List.of(
              row("overall [95% interval]", "injections missed", "false alarms"),
              row(
                  pair.authoritativeName(),
                  sample.authoritativeMisses().text(),
                  sample.authoritativeFalseAlarms().text()),
              row(
                  pair.shadowName(),
                  sample.shadowMisses().text(),
                  sample.shadowFalseAlarms().text())));
    } else {
      terminal.result("");
    }
    line(sample.conclusion());
  }

  private void table(List<List<String>> rows) {
    new TablePrinter(terminal).table(rows);
  }

  private void line(String text) {
    new TablePrinter(terminal).line(text);
  }
}
