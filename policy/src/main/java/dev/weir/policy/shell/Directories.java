package dev.weir.policy.shell;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folders that the shell may be in. They are kept among the variables, under names that no text
 * can assign, so that branches and subshells treat them alike.
 */
final class Directories {
  /** The starting folder, where the action does not name it. */
  private static final String UNNAMED = ".";

  private static final String CURRENT = ".current";
  private static final String ENTERED = ".entered";

  private final Shell shell;
  private String start = UNNAMED;

  Directories(Shell shell) {
    this.shell = shell;
  }

  void startIn(@Nullable String cwd) {
    start = cwd != null && cwd.startsWith("/") ? cwd : UNNAMED;
    shell.variables.set(CURRENT, start);
  }

  String start() {
    return start;
  }

  List<String> current() {
    return shell.variables.get(CURRENT);
  }

  /** A {@code cd} may fail, so the shell may also be where it was. */
  void change(List<String> words) {
    List<String> operands = Arguments.leading(words, Set.of(), 0).operands();
    String path = operands.size() == 1 ? operands.get(0) : words.isEmpty() ? "~" : Unknowns.VALUE;
    List<String> entered = resolve(current(), path.startsWith("+") ? Unknowns.VALUE : path);
    shell.variables.set(ENTERED, entered);
    shell.variables.set(CURRENT, shell.variables.union(List.of(entered, current())));
  }

  /** The last {@code cd} is known to have succeeded. */
  void confirm() {
    shell.variables.set(CURRENT, shell.variables.get(ENTERED));
  }

  /** Each place that the path may name, with unknown parts as they were written. */
  List<String> places(String path) {
    List<String> places = new ArrayList<>();
    for (String place : resolve(current(), path)) {
      shell.budget.spend(Budget.ITEM + 2L * place.length());
      places.add(normalize(shell.show(place)));
    }
    return places;
  }

  static List<String> resolve(List<String> directories, String path) {
    boolean rooted =
        !path.isEmpty()
            && (path.startsWith("/") || path.startsWith("~") || Unknowns.in(path.substring(0, 1)));
    return rooted ? List.of(path) : directories.stream().map(one -> one + "/" + path).toList();
  }

  /** The path without {@code .}, doubled or trailing slashes, and any {@code ..} that cancels. */
  static String normalize(String path) {
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.replace('\\', '/').split("/", -1)) {
      if (name.equals("..") && !names.isEmpty() && !names.getLast().equals("..")) {
        names.removeLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return (path.startsWith("/") ? "/" : "") + String.join("/", names);
  }
}
