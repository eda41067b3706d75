package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Follows credentials through a command. Text that holds any carries one of the marks {@link
 * Unknowns#SECRET} and {@link Unknowns#TOKEN}, through pipes, variables and files.
 */
final class Secrets {
  private static final Table PROGRAMS =
      new Table("secrets.txt", "pattern from", "reads prints packs unless");
  private static final Pattern SECRET_NAME = Pattern.compile("(?i)key|token|secret|passw");
  private static final Pattern HOME =
      Pattern.compile("~|\\$\\{?HOME\\}?|/root|/(home|Users)/[^/]+");

  private final Shell shell;

  /** The marks of the files that the text has packed or copied credentials into, by base name. */
  private final Map<String, String> copies = new HashMap<>();

  Secrets(Shell shell) {
    this.shell = shell;
  }

  static boolean lists(String program) {
    return PROGRAMS.lists(program);
  }

  /** The marks for what a program would get from this file or folder. */
  String marksOfFile(String path) {
    String marks = Unknowns.marksIn(path + Objects.requireNonNullElse(shell.files.saved(path), ""));
    // curl's own globs list several files in braces.
    for (String one : path.startsWith("{") ? path.split("[{},]", -1) : new String[] {path}) {
      for (String place : one.isEmpty() ? List.<String>of() : shell.directories.places(one)) {
        shell.budget.spend(4L * Budget.STEP);
        marks += Credentials.isFile(place) ? Unknowns.SECRET : "";
        marks += copies.getOrDefault(baseName(place), "");
      }
      marks = Unknowns.marksIn(marks);
    }
    return marks.replace(Unknowns.FOUND, "");
  }

  /** The marks for the output of a program that runs no other. */
  String marksOfOutput(SimpleCommand call) {
    String marks = Unknowns.marksIn(Objects.requireNonNullElse(call.input(), ""));
    Table.Match program = PROGRAMS.find(call);
    if (program != null) {
      String prints = program.row().one("prints", "input");
      if (prints.equals("nothing") || program.has("unless")) {
        return "";
      }
      marks = Unknowns.marksIn(marks + printed(prints, program) + read(program, call));
      if (program.has("packs") && !marks.isEmpty()) {
        remember(call, marks);
      }
    }
    return marks.replace(Unknowns.FOUND, "");
  }

  private static String printed(String prints, Table.Match program) {
    List<String> names = program.arguments().operands();
    return switch (prints) {
      case "secrets" -> Unknowns.SECRET;
      case "token" -> Unknowns.TOKEN;
      case "variables" ->
          names.isEmpty()
              ? Unknowns.SECRET
              : SECRET_NAME.matcher(String.join(" ", names)).find() ? Unknowns.TOKEN : "";
      default -> "";
    };
  }

  private String read(Table.Match program, SimpleCommand call) {
    String reads = program.row().one("reads", "nothing");
    if (reads.equals("nothing")) {
      return "";
    }
    List<String> operands = program.arguments().operands();
    List<String> paths = new ArrayList<>(program.values("from"));
    paths.addAll(
        switch (reads) {
          case "after-pattern" -> Arguments.from(operands, program.has("pattern") ? 0 : 1);
          case "sources" -> operands.subList(0, Math.max(0, operands.size() - 1));
          default -> operands;
        });
    StringBuilder marks = new StringBuilder(Unknowns.marksIn(String.join("", call.arguments())));
    for (String path : paths) {
      marks.append(marksOfFile(path.startsWith("if=") ? path.substring(3) : path));
      if (reads.equals("trees")
          && HOME.matcher(Directories.normalize(shell.show(path))).matches()) {
        marks.append(Unknowns.SECRET);
      }
    }
    return marks.toString();
  }

  /** Any other file that the command names may be where it puts them. */
  private void remember(SimpleCommand call, String marks) {
    for (String word : call.arguments()) {
      String name = baseName(Directories.normalize(shell.show(word)));
      if (!name.isEmpty() && !name.startsWith("-")) {
        copies.merge(name, marks, (old, more) -> Unknowns.marksIn(old + more));
      }
    }
  }

  private static String baseName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('=')) + 1);
  }
}
