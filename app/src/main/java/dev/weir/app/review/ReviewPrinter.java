package dev.weir.app.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.app.cli.Terminal;
import dev.weir.app.cli.Terminal.Style;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Prints the console's answers for a person. Each line of content stands behind a margin, which
 * also says whether it was flagged, so that content can forge neither a field nor a mark.
 */
record ReviewPrinter(Terminal terminal) {
  private static final int KEY_SHOWN = 12;
  private static final byte FLAGGED = 1;
  private static final byte CHANGED = 2;
  private static final byte CUT = 4;

  /** A line of its own for each decoded HTML entity would make a page unreadable. */
  private static final int SHORTEST_CHANGE = 8;

  private static final String HOLD = "%-12s  %-20s  %-7s  %-12s  %-20s  %s";
  private static final String GRANT = "%-12s  %-12s  %-20s  %-20s  %-12s  %s";

  /** A field as text that is safe to print; "-" if it is absent. */
  static String text(JsonNode record, String field) {
    return Terminal.safe(record.path(field).asText("-"));
  }

  static String granted(JsonNode grant) {
    return grant.has("passage")
        ? "from " + text(grant, "source") + ": " + text(grant, "passage")
        : (grant.has("cwd") ? "in " + text(grant, "cwd") + ": " : "") + text(grant, "command");
  }

  static String outcome(JsonNode review) {
    String grant = review.has("grant") ? " (" + text(review, "grant") + ")" : "";
    String screener = review.has("screener") ? ", as screened by " + text(review, "screener") : "";
    JsonNode release = review.path("release");
    String released = release.isMissingNode() ? "" : "; " + text(release, "message");
    return text(review, "outcome")
        + grant
        + " by "
        + text(review, "reviewer")
        + screener
        + released;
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
            text(hold, hold.has("action") ? "action" : "kind"),
            text(hold, "scope"),
            text(hold, "reason"),
            text(hold, "id")));
  }

  void rescreened(JsonNode reply) {
    String cause = reply.has("cause") ? ": " + text(reply, "cause") : "";
    terminal.result(
        cells("%-12s  %-12s  %s", key(reply), text(reply, "result"), text(reply, "id") + cause));
  }

  void grant(JsonNode grant, boolean first) {
    if (first) {
      heading(cells(GRANT, "key", "scope", "reach", "until", "reviewer", "action or passage"));
    }
    String reach = grant.has("session") ? "session " + text(grant, "session") : "always";
    terminal.result(
        cells(
            GRANT,
            key(grant),
            text(grant, "scope"),
            reach,
            text(grant, "expires_at").replaceFirst("\\.\\d+", ""),
            text(grant, "reviewer"),
            granted(grant)));
  }

  void whole(JsonNode shown) {
    JsonNode hold = shown.path("hold");
    JsonNode content = shown.path("content");
    field("id", text(hold, "id"));
    field("key", key(hold));
    fields(hold, "scope", "at", "decision", "reason", "score");
    fields(content.path("verdict"), "detail", "screener");
    if (shown.has("flagged_by")) {
      field("rescreen", "flagged by " + text(shown, "flagged_by"));
    }
    for (JsonNode found : content.at("/verdict/findings")) {
      fields(found, "place");
    }
    for (JsonNode part : content.at("/verdict/unread")) {
      field("unread", (part.has("place") ? text(part, "place") + ": " : "") + text(part, "cause"));
    }
    int unread =
        content.at("/verdict/chars").asInt() - content.at("/verdict/chars_screened").asInt();
    if (unread > 0) {
      field("unread", cells("%,d units were never screened, so read all of it", unread));
    }
    fields(content.path("decision"), "matched");
    fields(content.path("action"), "session", "cwd", "host", "tool");
    if (shown.has("review")) {
      field("review", outcome(shown.path("review")));
      fields(shown.path("review"), "note");
    }
    if (content.path("action").has("command")) {
      quote("command", content.at("/action/command").asText());
    }
    for (JsonNode argument : content.path("arguments")) {
      quote("argument " + text(argument, "name"), argument.path("text").asText());
    }
    for (JsonNode planted : content.path("planted")) {
      terminal.result("");
      field("planted", text(planted, "destination"));
      fields(planted, "request", "source");
      quote("the passage that named it", planted.path("passage").asText());
    }
    content.path("items").forEach(this::item);
  }

  private void item(JsonNode item) {
    heading("\n" + text(item, "source") + " (" + text(item, "origin") + ")");
    byte[] marks = new byte[item.path("content").asText().length()];
    mark(marks, item.path("flagged"), FLAGGED, 1);
    mark(marks, item.path("changed"), CHANGED, SHORTEST_CHANGE);
    mark(marks, item.at("/reading/hidden"), CHANGED, 1);
    mark(marks, item.path("removed"), CUT, 1);
    quote(item.path("content").asText(), marks);
    if (IntStream.range(0, marks.length).anyMatch(unit -> marks[unit] != 0)) {
      heading(
          "(! flagged, "
              + (item.has("removed") ? "x cut out, " : "")
              + "~ sent hidden or encoded, or a masked secret, + the line goes on)");
    }
  }

  private static void mark(byte[] marks, JsonNode spans, byte mark, int shortest) {
    for (JsonNode span : spans) {
      int start = span.path("start").asInt();
      int end = Math.min(span.path("end").asInt(), marks.length);
      for (int unit = start; end - start >= shortest && unit < end; unit++) {
        marks[unit] |= mark;
      }
    }
  }

  private void quote(String title, String text) {
    heading("\n" + title);
    quote(text, new byte[text.length()]);
  }

  /** Wherever the marks change, a new line starts. */
  private void quote(String text, byte[] marks) {
    int start = 0;
    while (start < text.length()) {
      int end = start;
      while (end < text.length() && text.charAt(end) != '\n' && marks[end] == marks[start]) {
        end++;
      }
      boolean flagged = (marks[start] & FLAGGED) != 0;
      String line =
          ((marks[start] & CUT) != 0 ? "x" : flagged ? "!" : " ")
              + ((marks[start] & CHANGED) != 0 ? "~" : " ")
              + (start == 0 || text.charAt(start - 1) == '\n' ? "| " : "+ ")
              + Terminal.safe(text.substring(start, end));
      terminal.result(flagged ? terminal.styled(Style.RED, line) : line);
      start = end < text.length() && text.charAt(end) == '\n' ? end + 1 : end;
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
