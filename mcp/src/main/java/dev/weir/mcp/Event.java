package dev.weir.mcp;

import dev.weir.verdicts.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One event of a stream of server-sent events.
 *
 * @param id where a client may resume the stream
 * @param retryMillis how long it should wait before that
 */
record Event(@Nullable String id, @Nullable Long retryMillis, String data) {
  static final String MEDIA_TYPE = "text/event-stream";

  private static final Pattern MILLIS = Pattern.compile("\\d{1,9}");

  static Event of(Frame frame) {
    return new Event(null, null, frame.text());
  }

  /** The next event, or null at the end. Comments, and the data of other types, are left out. */
  static @Nullable Event next(Lines lines) throws IOException {
    String id = null;
    Long retry = null;
    String type = "";
    StringBuilder data = new StringBuilder();
    for (String read = lines.next(); read != null; read = lines.next()) {
      String line = Text.withoutBom(read);
      if (line.isEmpty()) {
        boolean isMessage = type.isEmpty() || type.equals("message");
        return new Event(id, retry, isMessage ? data.toString().strip() : "");
      }
      int colon = line.indexOf(':');
      String value =
          colon < 0 ? "" : line.substring(colon + (line.startsWith(": ", colon) ? 2 : 1));
      switch (colon < 0 ? line : line.substring(0, colon)) {
        case "data" -> data.append(value).append('\n');
        case "id" -> id = value;
        case "event" -> type = value;
        case "retry" -> retry = MILLIS.matcher(value).matches() ? Long.valueOf(value) : retry;
        default -> {}
      }
      if (data.length() > Frame.MAX_BYTES) {
        throw UnreadableFrame.tooLarge(InputStream.nullInputStream());
      }
    }
    return null;
  }

  Event with(@Nullable Frame frame) {
    return new Event(id, retryMillis, frame == null ? "" : frame.text());
  }

  boolean isEmpty() {
    return id == null && retryMillis == null && data.isEmpty();
  }

  String onTheWire() {
    return (data.isEmpty() ? "" : "event: message\n")
        + (id == null ? "" : "id: " + id + "\n")
        + (retryMillis == null ? "" : "retry: " + retryMillis + "\n")
        + "data: "
        + data
        + "\n\n";
  }
}
