package dev.weir.app.compare;

import dev.weir.analysis.Subset;
import dev.weir.analysis.archive.Case;
import dev.weir.analysis.archive.Study;
import dev.weir.app.cli.ProgressLine;
import dev.weir.app.cli.Terminal;
import java.util.List;

/** Prints some of each pair's requests, and says what it left out. */
final class Listing {
  private final Terminal terminal;
  private final Subset subset;
  private final int limit;
  private final CaseWriter writer;
  private int printed;
  private int agedOut;

  Listing(Terminal terminal, Subset subset, int limit, CaseWriter writer) {
    this.terminal = terminal;
    this.subset = subset;
    this.limit = limit;
    this.writer = writer;
  }

  void print(List<Study> studies) {
    long all = studies.stream().mapToLong(study -> study.count(subset)).sum();
    long wanted = studies.stream().mapToLong(study -> Math.min(limit, study.count(subset))).sum();
    writer.start();
    try (ProgressLine progress = new ProgressLine(terminal, "Reading content")) {
      for (Study study : studies) {
        if (study.count(subset) > 0) {
          writer.startPair(study.pair());
        }
        study
            .cases(subset, limit)
            .forEachOrdered(
                found -> {
                  write(found);
                  // On a terminal the printed requests already show the progress.
                  if (!terminal.interactive()) {
                    progress.show(printed, wanted);
                  }
                });
      }
    }
    writer.finish();
    if (agedOut > 0) {
      terminal.note("Requests whose content has aged out of the audit topic: " + agedOut);
    }
    if (subset == Subset.SETTLED) {
      long unlabelled = studies.stream().mapToLong(study -> study.report().disagree()).sum() - all;
      if (unlabelled > 0) {
        terminal.note("Disagreements left out for want of a label (see weir label): " + unlabelled);
      }
    } else if (all == 0 && !studies.isEmpty()) {
      terminal.note("There are no such requests.");
    }
    if (wanted < all) {
      terminal.note("That is " + wanted + " of " + all + "; --limit shows more.");
    }
  }

  private void write(Case found) {
    writer.write(found);
    printed++;
    agedOut += found.audit() == null ? 1 : 0;
  }
}
