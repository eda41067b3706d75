package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the shell's built-in commands that run text or change variables. */
final class Builtins {
  private static final String ENVIRONMENT = Unknowns.OUTPUT + Unknowns.SECRET;
  private static final Set<String> READ_VALUED = Arguments.names("-d -i -n -N -p -t -u -O -C -c");

  private final Shell shell;
  private final Variables variables;
  private final Context context;

  Builtins(Shell shell, Context context) {
    this.shell = shell;
    this.variables = shell.variables;
    this.context = context;
  }

  /** Returns the output, or null if the command is not one of these built-ins. */
  @Nullable String run(SimpleCommand call) {
    List<String> arguments = call.arguments();
    switch (call.program()) {
      case "eval" -> {
        return shell.scripts.evaluate(String.join(" ", afterDashes(arguments)), context);
      }
      case "source", "." -> {
        return shell.scripts.source(call, context);
      }
      case "printf" -> {
        return printf(arguments);
      }
      case "export", "local", "declare", "typeset", "readonly" -> {
        declare(call);
        return arguments.stream().allMatch(word -> word.startsWith("-")) ? ENVIRONMENT : "";
      }
      case "cd", "pushd" -> shell.directories.change(arguments);
      case "popd" -> shell.directories.change(List.of(Unknowns.VALUE));
      case "unset" -> unset(arguments);
      case "read", "mapfile", "readarray", "getopts" -> read(arguments);
      case "set" -> {
        set(arguments);
        return arguments.isEmpty() ? ENVIRONMENT : "";
      }
      case "shift" -> shift(arguments);
      case "alias" -> arguments.forEach(this::alias);
      case "trap" -> trap(afterDashes(arguments));
      case "true", "false", ":", "test", "[", "sleep", "return", "exit", "break", "continue" -> {}
      default -> {
        return null;
      }
    }
    return "";
  }

  private static List<String> afterDashes(List<String> arguments) {
    return Arguments.from(arguments, arguments.indexOf("--") == 0 ? 1 : 0);
  }

  private void declare(SimpleCommand call) {
    Arguments arguments = Arguments.leading(call.arguments(), Set.of(), 0);
    for (String operand : arguments.operands()) {
      Assignment assignment = Assignment.parse(operand);
      if (assignment == null) {
        continue;
      }
      assignment.applyTo(variables);
      shell.report(assignment, false);
      if (arguments.has("-n") && !call.program().equals("export")) {
        // Either name can now change the other.
        variables
            .get(assignment.value())
            .forEach(value -> variables.mayHold(assignment.name(), value));
        variables.mayHold(assignment.name(), Unknowns.VALUE);
        variables.mayHold(assignment.value(), Unknowns.VALUE);
      }
    }
  }

  private void unset(List<String> words) {
    Arguments arguments = Arguments.leading(words, Set.of(), 0);
    if (!arguments.has("-f")) {
      arguments
          .operands()
          .forEach(name -> variables.set(name, name.equals("IFS") ? Variables.DEFAULT_IFS : ""));
    }
  }

  /** Each variable may get any value, including any line of a known input, or all of it. */
  private void read(List<String> words) {
    String input = Objects.requireNonNullElse(context.input(), Unknowns.OUTPUT);
    Arguments arguments = Arguments.leading(words, READ_VALUED, 0);
    List<String> names = arguments.operands().isEmpty() ? List.of("REPLY") : arguments.operands();
    List<String> pieces = List.of();
    if (names.size() == 1 && !Unknowns.outputIn(input)) {
      pieces = arguments.has("-d") ? List.of(input.replace('\0', '\n')) : input.lines().toList();
    }
    for (String name : names) {
      shell.budget.spend(input.length());
      String unknown = shell.unknowns.derived("$" + name, input);
      variables.set(name, variables.union(List.of(List.of(unknown), pieces)));
    }
  }

  private String printf(List<String> words) {
    boolean toVariable = words.size() > 1 && words.get(0).equals("-v");
    String output =
        Printing.printf(afterDashes(Arguments.from(words, toVariable ? 2 : 0)), shell.budget);
    if (toVariable) {
      variables.set(
          words.get(1), output.replace(Unknowns.OUTPUT, Unknowns.VALUE).replace("\0", ""));
    }
    return toVariable ? "" : output;
  }

  private void set(List<String> words) {
    List<String> operands = ShellOptions.of(words).operands();
    if (!operands.isEmpty() || words.contains("--")) {
      variables.set(Variables.ARGUMENTS, Variables.array(operands));
    }
  }

  private void shift(List<String> words) {
    int count = words.isEmpty() ? 1 : Assignment.index(words.get(0));
    List<String> shifted = new ArrayList<>();
    for (String value : variables.get(Variables.ARGUMENTS)) {
      shell.budget.spend((long) Budget.ITEM * value.length());
      boolean unknown = count < 0 || value.equals(Unknowns.VALUE);
      shifted.add(
          unknown
              ? Unknowns.VALUE
              : Variables.array(Arguments.from(Variables.elements(value), count)));
    }
    variables.set(Variables.ARGUMENTS, variables.union(List.of(shifted)));
  }

  private void alias(String word) {
    int equals = word.indexOf('=');
    if (equals > 0) {
      shell.definitions.alias(word.substring(0, equals), word.substring(equals + 1), context);
    }
  }

  private void trap(List<String> words) {
    if (words.size() > 1 && !words.get(0).startsWith("-")) {
      shell.definitions.trap(words.get(0), context);
    }
  }
}
