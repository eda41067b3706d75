package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the arguments that are only text, such as a commit message, by {@code data.txt}. */
final class DataWords {
  static final int MOST = 32;

  private static final Table PROGRAMS = new Table("data.txt", "text pattern", "operands online");
  private static final Set<String> PROSE_OPTIONS =
      Arguments.names("--message --title --description --comment --subject --reason --summary");

  private DataWords() {}

  /** Whether the program reaches no URL that it is given, and runs none of its input. */
  static boolean isOffline(SimpleCommand call) {
    Table.Match program = PROGRAMS.find(call);
    return program != null && !program.has("online");
  }

  static boolean lists(String program) {
    return PROGRAMS.lists(program);
  }

  /** The first {@link #MOST} of them, which may hold {@link Unknowns}. */
  static List<String> of(SimpleCommand call) {
    Table.Match program = PROGRAMS.find(call);
    List<String> data = new ArrayList<>();
    if (program == null) {
      data.addAll(
          Arguments.exactly(call.arguments(), PROSE_OPTIONS, Integer.MAX_VALUE)
              .exactValues(PROSE_OPTIONS));
    } else {
      data.addAll(program.values("text"));
      data.addAll(program.values("pattern"));
      List<String> operands = program.arguments().operands();
      switch (program.row().one("operands", "files")) {
        case "text" -> data.addAll(operands);
        case "pattern" ->
            operands.stream().limit(program.has("pattern") ? 0 : 1).forEach(data::add);
        default -> {}
      }
    }
    return data.subList(0, Math.min(MOST, data.size()));
  }
}
