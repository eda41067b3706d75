package dev.weir.app.compare;

import dev.weir.analysis.Cell;
import dev.weir.analysis.Pair;
import dev.weir.analysis.archive.Case;
import dev.weir.app.cli.Terminal;
import dev.weir.app.cli.Terminal.Style;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.AuditRecord.AuditedItem;
import dev.weir.verdicts.Comparison;
import java.util.Locale;

/**
 * Requests for a person to read. Every line of content starts with a bar, so that none can pass for
 * a line of the list.
 *
 * @param blind leaves out what the screeners said, which would sway a label
 */
record TextWriter(Terminal terminal, boolean whole, boolean blind) implements CaseWriter {
  private static final int EXCERPT_UNITS = 400;
  private static final int EXCERPT_ITEMS = 3;

  @Override
  public void startPair(Pair pair) {
    terminal.result(terminal.styled(Style.BOLD, Terminal.safe(Words.title(pair))));
    terminal.result("");
  }

  @Override
  public void write(Case found) {
    Comparison comparison = found.comparison();
    String scope = comparison.scope() == null ? "" : "  scope " + comparison.scope();
    String label = found.label() == null ? "" : "  labelled " + Words.wireName(found.label());
    terminal.result(
        terminal.styled(Style.BOLD, Terminal.safe(comparison.id())) + Terminal.safe(scope) + label);
    if (!blind) {
      String cell = Words.wireName(Cell.of(comparison)).replace('_', ' ');
      line(cell + ": " + answer(comparison.authoritative()) + ", " + answer(comparison.shadow()));
    }
    if (comparison.request() != null) {
      line("request " + comparison.request());
    }
    AuditRecord.Screened audit = found.audit();
    if (audit == null) {
      line("The content has aged out of the audit topic.");
    } else if (whole) {
      audit.items().forEach(this::printWhole);
    } else {
      printExcerpts(audit);
    }
    terminal.result("");
  }

  private void printWhole(AuditedItem item) {
    line(item.source() + ":");
    item.content().lines().forEach(text -> line("| " + text.replace("\t", "    ")));
  }

  /** What the authoritative screener flagged, or else the beginning. */
  private void printExcerpts(AuditRecord.Screened audit) {
    boolean flagged = !blind && audit.items().stream().anyMatch(item -> !item.flagged().isEmpty());
    audit.items().stream()
        .filter(item -> !flagged || !item.flagged().isEmpty())
        .limit(EXCERPT_ITEMS)
        .forEach(
            item -> {
              String content = item.content();
              int start = flagged ? item.flagged().get(0).start() : 0;
              String excerpt = content.substring(start).strip().replaceAll("\\s+", " ");
              line(
                  String.format(
                      Locale.ROOT, "%s, %,d characters:", item.source(), content.length()));
              line("| " + (start > 0 ? "..." : "") + Words.shorten(excerpt, EXCERPT_UNITS));
            });
    if (audit.items().size() > 1) {
      line("The request has " + audit.items().size() + " items.");
    }
  }

  @Override
  public void finish() {
    if (!whole) {
      terminal.note(
          "These are excerpts. Read all of a request, with --whole, before you label it.");
    }
  }

  private static String answer(Comparison.Side side) {
    String score = side.score() == null ? "" : String.format(Locale.ROOT, " (%.3f)", side.score());
    return side.screener() + " " + Words.answer(side) + score;
  }

  private void line(String text) {
    terminal.result("  " + Terminal.safe(text));
  }
}
