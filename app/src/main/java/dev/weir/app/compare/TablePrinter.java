package dev.weir.app.compare;

import dev.weir.app.cli.Terminal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints the indented lines and tables of a report. All text is made safe for a terminal. */
record TablePrinter(Terminal terminal) {
  static final int MOST_GROUPS = 10;

  private static final int WIDEST_CELL = 48;

  static List<String> row(@Nullable Object... cells) {
    return Arrays.stream(cells).map(TablePrinter::cell).toList();
  }

  private static String cell(@Nullable Object value) {
    return value instanceof Number number
        ? String.format(Locale.ROOT, "%,d", number.longValue())
        : Words.shorten(Terminal.safe(Objects.toString(value, "-")), WIDEST_CELL);
  }

  /** Names to the left, and figures to the right. */
  void table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths, column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0));
    terminal.result("");
    for (List<String> row : rows) {
      StringBuilder text = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        text.append(column == 0 ? cell + padding : "  " + padding + cell);
      }
      line(text.toString());
    }
  }

  void line(String text) {
    terminal.result("  " + Terminal.safe(text));
  }
}
