package dev.weir.app.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.app.Weir;
import dev.weir.app.cli.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/** What a short command did, run inside the test's JVM. */
record Run(int status, String out, String err) {
  static Run of(String... args) {
    return of(Map.of(), "", args);
  }

  static Run of(Map<String, String> env, String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            env,
            false);
    int status = Weir.run(terminal, args);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  List<JsonNode> json() {
    return out.lines().map(line -> Json.read(line.getBytes(UTF_8))).toList();
  }

  /** One field of each line of JSON. */
  List<String> all(String field) {
    return json().stream().map(line -> line.path(field).asText()).toList();
  }
}
