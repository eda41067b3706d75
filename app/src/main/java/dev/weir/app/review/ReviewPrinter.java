package dev.weir.app.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.app.cli.Terminal;
import dev.weir.app.cli.Terminal.Style;
import java.util.BitSet;
import java.util.Locale;

/**
 * Prints the console's answers for a person. Each line of content stands behind a margin, which
 * also says whether it was flagged, so that content can forge neither a field nor a mark.
 */
record ReviewPrinter(Terminal terminal) {
  private static final int KEY_SHOWN = 12;
  private static final String HOLD = "%-12s  %-20s  %-7s  %-12s  %-20s  %s";
  private static final String GRANT = "%-12s  %-12s  %-20s  %-12s  %s";

  /** A field as text that is safe to print; "-" if it is absent. */
  static String text(JsonNode record, String field) {
    return Terminal.safe(record.path(field).asText("-"));
  }

  static String outcome(JsonNode review) {
    String grant = review.has("grant") ? " (" + text(review, "grant") + ")" : "";
    return text(review, "outcome") + grant + " by " + text(review, "reviewer");
  }

  void row(JsonNode hold, boolean first) {
    if (first) {
      heading(cells(HOLD, "key", "held at", "kind", "scope", "reason", "id"));
    }
    terminal.result(
        cells(
            HOLD,
            key(hold),
            text(hold, "at").replaceFirst("\\.\\d+", ""),
            text(hold, "kind"),
            text(hold, "scope"),
            text(hold, "reason"),
            text(hold, "id")));
  }

  void grant(JsonNode grant, boolean first) {
    if (first) {
      heading(cells(GRANT, "key", "scope", "reach", "reviewer", "command"));
    }
    String reach = grant.has("session") ? "session " + text(grant, "session") : "always";
    terminal.result(
        cells(
            GRANT,
            key(grant),
            text(grant, "scope"),
            reach,
            text(grant, "reviewer"),
            text(grant, "command")));
  }

  void whole(JsonNode shown) {
    JsonNode hold = shown.path("hold");
    JsonNode content = shown.path("content");
    field("id", text(hold, "id"));
    field("key", key(hold));
    fields(hold, "scope", "at", "decision", "reason", "score");
    fields(content.path("verdict"), "detail", "screener");
    fields(content.path("decision"), "matched");
    fields(content.path("action"), "session", "host");
    if (shown.has("review")) {
      field("review", outcome(shown.path("review")));
      fields(shown.path("review"), "note");
    }
    if (content.path("action").has("command")) {
      heading("\ncommand");
      quote(content.path("action").path("command").asText(), new BitSet());
    }
    BitSet altered = new BitSet();
    content.path("altered").forEach(index -> altered.set(index.asInt()));
    for (int i = 0; i < content.path("items").size(); i++) {
      item(content.path("items").get(i), altered.get(i));
    }
  }

  private void item(JsonNode item, boolean altered) {
    heading("\n" + text(item, "source") + " (" + text(item, "origin") + ")");
    if (altered) {
      heading("Not as it was sent: hidden or encoded text is spelled out, or a secret is masked.");
    }
    BitSet flagged = new BitSet();
    for (JsonNode span : item.path("flagged")) {
      flagged.set(span.path("start").asInt(), span.path("end").asInt());
    }
    quote(item.path("content").asText(), flagged);
  }

  /** A flagged span starts a line of its own, marked {@code !}; {@code +} continues a line. */
  private void quote(String text, BitSet flagged) {
    int start = 0;
    int lineEnd = -1;
    int runEnd = 0;
    while (start < text.length()) {
      boolean continues = start <= lineEnd;
      if (!continues) {
        int newline = text.indexOf('\n', start);
        lineEnd = newline < 0 ? text.length() : newline;
      }
      boolean marked = flagged.get(start);
      if (start >= runEnd) {
        int change = marked ? flagged.nextClearBit(start) : flagged.nextSetBit(start);
        runEnd = change < 0 ? text.length() : change;
      }
      int end = Math.min(lineEnd, runEnd);
      String piece = Terminal.safe(text.substring(start, end));
      String margin = (marked ? "! " : "  ") + (continues ? "+ " : "| ");
      terminal.result(marked ? terminal.styled(Style.RED, margin + piece) : margin + piece);
      start = end == lineEnd ? end + 1 : end;
    }
  }

  private void fields(JsonNode record, String... names) {
    for (String name : names) {
      if (record.has(name)) {
        field(name, text(record, name));
      }
    }
  }

  private void field(String name, String value) {
    terminal.result(terminal.styled(Style.DIM, cells("%-10s", name)) + value);
  }

  private void heading(String text) {
    terminal.result(terminal.styled(Style.DIM, text));
  }

  private static String key(JsonNode record) {
    String key = text(record, "key");
    return key.substring(0, Math.min(key.length(), KEY_SHOWN));
  }

  @SuppressWarnings("AnnotateFormatMethod") // Every caller is in this file.
  private static String cells(String format, Object... cells) {
    return String.format(Locale.ROOT, format, cells);
  }
}
