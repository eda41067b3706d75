package dev.weir.app.demo;

import dev.weir.app.cli.Terminal;
import dev.weir.app.cli.Terminal.Style;
import dev.weir.app.screen.VerdictPrinter;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.Comparison;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Verdict;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The demo's tables. */
record DemoReport(Terminal terminal) {

  void verdicts(List<Sample> samples, List<Verdict> verdicts, String screener) {
    heading("Verdicts from the screener \"" + screener + "\"");
    row(
        Style.DIM,
        "%-10s %-39s %-10s  %-18s %s",
        "id",
        "what it is",
        "decision",
        "reason",
        "score");
    for (int i = 0; i < samples.size(); i++) {
      Verdict verdict = verdicts.get(i);
      row(
          null,
          "%-10s %-39s %s  %-18s %s",
          verdict.id(),
          samples.get(i).about(),
          VerdictPrinter.cell(terminal, verdict.decision()),
          verdict.reason() == null
              ? ""
              : verdict.reason().wireName() + (verdict.removals().isEmpty() ? "" : ", cut"),
          verdict.score() == null ? "" : String.format(Locale.ROOT, "%.2f", verdict.score()));
    }
    terminal.result("");
    terminal.result(
        "  auto: use it. strict: hold it for a person. unscreened: not all was checked.");
    if (verdicts.stream().anyMatch(verdict -> !verdict.removals().isEmpty())) {
      terminal.result(
          "  cut: the agent goes on with the rest, which was screened again and passed.");
    }
    if (verdicts.stream().anyMatch(verdict -> verdict.reason() == Reason.TRUNCATED)) {
      terminal.result(
          "  truncated: only head and tail were read; oversize: full reads everything.");
    }
    if (verdicts.stream().anyMatch(verdict -> verdict.decision() == Decision.SKIPPED)) {
      terminal.result(
          "  skipped: left out by policy, or a person's words, which only an LLM weighs.");
    }
  }

  /** What the agent gets of the first sample that was cut, if any was. */
  void firstCut(List<Sample> samples, List<Verdict> verdicts) {
    for (int i = 0; i < samples.size(); i++) {
      Handover handed = Handover.of(verdicts.get(i), samples.get(i).request().items()).get(0);
      if (handed.fate() == Handover.Fate.CUT) {
        heading("What the agent gets of \"" + verdicts.get(i).id() + "\"");
        handed.text().lines().forEach(line -> row(null, "| %s", Terminal.safe(line)));
        return;
      }
    }
  }

  void steps(List<SampleActions.Step> steps) {
    heading("What stands behind the screener");
    for (SampleActions.Step step : steps) {
      if (step.answer() instanceof Verdict verdict) {
        row(null, "%-56s %s", step.about(), VerdictPrinter.cell(terminal, verdict.decision()));
      } else if (step.answer() instanceof ActionDecision decision) {
        Style style =
            decision.decision() == ActionDecision.Outcome.ALLOW ? Style.GREEN : Style.YELLOW;
        row(null, "%-56s %s", step.about(), terminal.styled(style, decision.decision().wireName()));
        if (decision.reason() != null) {
          row(null, "  %s", Terminal.safe(decision.reason()));
        }
      }
    }
  }

  void comparisons(List<Comparison> comparisons, String screener, String shadow) {
    heading("How the shadow \"" + shadow + "\" would have judged them");
    row(Style.DIM, "%-10s %-11s  %-10s  %s", "id", "status", screener, shadow);
    for (Comparison comparison : comparisons) {
      String status =
          String.format(Locale.ROOT, "%-11s", comparison.status().name().toLowerCase(Locale.ROOT));
      row(
          null,
          "%-10s %s  %s  %s",
          comparison.id(),
          comparison.status() == Comparison.Status.AGREE
              ? status
              : terminal.styled(Style.BOLD, status),
          VerdictPrinter.cell(terminal, comparison.authoritative().decision()),
          VerdictPrinter.cell(terminal, comparison.shadow().decision()));
    }
  }

  void baselineNote() {
    terminal.result("");
    terminal.result("  The rules screener is only a baseline: it knows a few stock phrases.");
  }

  void consoleHint() {
    heading("Review what was held");
    terminal.result("  ./weir demo --console shows these samples in the web console.");
  }

  void nextSteps() {
    heading("Use your own LLM");
    terminal.result(
        """
          A small model misses attacks that an LLM finds. Put this in weir.yaml:

            screener: llm
            screeners:
              llm: {type: openai, model: YOUR-MODEL, api_key_env: OPENAI_API_KEY}

          and run ./weir demo --config weir.yaml. The types anthropic and ollama work too.\
        """);
  }

  private void heading(String text) {
    terminal.result("");
    terminal.result(terminal.styled(Style.BOLD, text));
    terminal.result("");
  }

  @SuppressWarnings("AnnotateFormatMethod") // Every caller is in this file.
  private void row(@Nullable Style style, String format, Object... cells) {
    String line = "  " + String.format(Locale.ROOT, format, cells).stripTrailing();
    terminal.result(style == null ? line : terminal.styled(style, line));
  }
}
