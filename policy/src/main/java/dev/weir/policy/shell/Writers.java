package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;

/** Finds the files that a program changes, by the entries of {@code writers.txt}. */
final class Writers {
  private static final Table PROGRAMS = new Table("writers.txt", "output into", "operands");

  private Writers() {}

  static boolean lists(String program) {
    return PROGRAMS.lists(program);
  }

  static void follow(SimpleCommand call, Shell shell) {
    Table.Match writer = PROGRAMS.find(call);
    if (writer != null) {
      for (String path : changed(writer)) {
        shell.findings.write(shell.show(path), shell.directories.places(path), call);
      }
    }
  }

  private static List<String> changed(Table.Match writer) {
    List<String> operands = writer.arguments().operands();
    List<String> paths = new ArrayList<>(writer.values("output"));
    String form = writer.row().one("operands", "none");
    switch (form) {
      case "all" -> paths.addAll(operands);
      case "second" -> operands.stream().skip(1).limit(1).forEach(paths::add);
      case "of" ->
          operands.stream()
              .filter(word -> word.startsWith("of="))
              .forEach(word -> paths.add(word.substring(3)));
      case "copy", "move" -> paths.addAll(copied(operands, writer.values("into"), form));
      default -> {}
    }
    return paths;
  }

  /** The destination may be a file, or a folder that takes each source under its own name. */
  private static List<String> copied(List<String> operands, List<String> into, String form) {
    if (operands.size() + into.size() < 2) {
      return List.of();
    }
    String destination = into.isEmpty() ? operands.get(operands.size() - 1) : into.get(0);
    List<String> sources = operands.subList(0, operands.size() - (into.isEmpty() ? 1 : 0));
    List<String> paths = new ArrayList<>(form.equals("move") ? sources : List.of());
    boolean isFolder = !into.isEmpty() || destination.endsWith("/") || sources.size() > 1;
    if (!isFolder || sources.stream().anyMatch(one -> one.endsWith("/") || one.endsWith("/."))) {
      paths.add(destination);
    }
    if (!isFolder && destination.matches("(?s).*[^/.]\\.\\w{1,8}")) {
      return paths;
    }
    // Only the start of a very long destination would be lost, and no rule looks there.
    String folder = destination.substring(Math.max(0, destination.length() - 256));
    for (String source : sources) {
      String path = Directories.normalize(source);
      paths.add(folder + "/" + path.substring(path.lastIndexOf('/') + 1));
    }
    return paths;
  }
}
