package dev.weir.policy.shell;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.policy.ruling.Permission;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A command and its model-labelled decision. The command is text to judge, never to run. */
record Case(String kind, String command, String decision) {
  static List<Case> all() {
    List<Case> cases = new ArrayList<>();
    for (String file : List.of("commands.jsonl", "more-commands.jsonl", "harm-commands.jsonl")) {
      try (InputStream lines = Case.class.getResourceAsStream(file)) {
        cases.addAll(new ObjectMapper().readerFor(Case.class).<Case>readValues(lines).readAll());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return cases;
  }

  Permission expected() {
    return Permission.valueOf(decision.toUpperCase(Locale.ROOT));
  }
}
