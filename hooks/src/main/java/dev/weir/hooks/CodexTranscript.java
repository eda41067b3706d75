package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Codex gives its model the output so far of a command that is still running, and runs no hook for
 * it. That output is in its transcript, so Weir can judge it before the model acts on it.
 *
 * @param end the offset after the last whole line, where the next reading starts
 */
record CodexTranscript(List<Part> earlyOutput, long end) {
  private static final Pattern RUNNING =
      Pattern.compile("(?s)\\A.{0,200}?Process running with session ID .{0,200}?\nOutput:\n");

  /** Codex shortens a command's output, so a longer line is something else, such as a picture. */
  private static final int MAX_LINE_BYTES = 8 << 20;

  static CodexTranscript read(Path file, long from) throws IOException {
    List<Part> parts = new ArrayList<>();
    long offset = from <= Files.size(file) ? from : 0;
    long end = offset;
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      byte[] chunk = new byte[1 << 16];
      for (int size = in.read(chunk); size > 0; offset += size, size = in.read(chunk)) {
        int start = 0;
        for (int at = 0; at < size; at++) {
          if (chunk[at] == '\n') {
            line.write(chunk, start, at - start);
            addEarlyOutput(Json.read(line.toByteArray()).path("payload"), parts);
            line.reset();
            start = at + 1;
            end = offset + start;
          }
        }
        if (line.size() < MAX_LINE_BYTES) {
          line.write(chunk, start, size - start);
        }
      }
    }
    return new CodexTranscript(parts, end);
  }

  private static void addEarlyOutput(JsonNode item, List<Part> parts) {
    String output = item.path("output").asText("");
    Matcher header = RUNNING.matcher(output);
    if (item.path("type").asText().equals("function_call_output") && header.lookingAt()) {
      parts.add(
          Part.text("tool_result:Bash", output.substring(header.end()))
              .named("the output of a running command"));
    }
  }
}
