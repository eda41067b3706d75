package dev.weir.app.compare;

import dev.weir.analysis.Cell;
import dev.weir.analysis.archive.Case;
import dev.weir.app.cli.Terminal;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Comparison;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Requests for a spreadsheet, one to a line, in which no cell can be a formula. */
record CsvWriter(Terminal terminal) implements CaseWriter {
  private static final String HEADER =
      "id,scope,sources,cell,label,authoritative,authoritative_version,authoritative_answer,"
          + "authoritative_score,shadow,shadow_version,shadow_answer,shadow_score,request,"
          + "content_status,content";

  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

  /** Excel's cells hold 32,767. */
  private static final int CELL_UNITS = 32_000;

  /**
   * Where a formula could start. In many locales a spreadsheet splits a line at each semicolon,
   * whatever the quotes, so a cell may begin there too.
   */
  private static final Pattern FORMULA =
      Pattern.compile("(?<=^|;)(?=[\\p{Z}\"]*+[=+\\-@\uff1d\uff0b\uff0d\uff20])");

  @Override
  public void start() {
    terminal.result(HEADER);
  }

  @Override
  public void write(Case found) {
    Comparison comparison = found.comparison();
    AuditRecord.Screened audit = found.audit();
    String content = audit == null ? "" : asText(joined(audit));
    String status = audit == null ? "aged_out" : content.length() > CELL_UNITS ? "cut" : "whole";
    Object[] cells =
        Stream.of(
                Stream.<Object>of(
                    cell(comparison.id()),
                    cell(comparison.scope()),
                    cell(String.join(" ", comparison.sources())),
                    Words.wireName(Cell.of(comparison)),
                    Words.wireName(found.label())),
                cells(comparison.authoritative()),
                cells(comparison.shadow()),
                Stream.<Object>of(
                    cell(comparison.request()), status, Words.shorten(content, CELL_UNITS)))
            .flatMap(part -> part)
            .toArray();
    terminal.result(FORMAT.format(cells));
  }

  private static Stream<Object> cells(Comparison.Side side) {
    return Stream.of(
        cell(side.screener()),
        cell(side.version()),
        Words.answer(side),
        Objects.<Object>requireNonNullElse(side.score(), ""));
  }

  private static String joined(AuditRecord.Screened audit) {
    return audit.items().stream()
        .map(AuditRecord.AuditedItem::content)
        .collect(Collectors.joining("\n\n"));
  }

  private static String cell(@Nullable String text) {
    return text == null ? "" : Words.shorten(asText(text), CELL_UNITS);
  }

  /** A line break or a tab could start a cell as well, so they are spelled out. */
  static String asText(String text) {
    String oneLine = Terminal.safe(text.replace("\n", "\\n").replace("\t", "\\t"));
    return FORMULA.matcher(oneLine).replaceAll("'");
  }
}
