package dev.weir.policy.shell;

import dev.weir.policy.shell.Redirect.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Follows statements as a shell would, but down every branch. */
final class Walker {
  private final Shell shell;

  Walker(Shell shell) {
    this.shell = shell;
  }

  String walk(Statement statement, Context context) {
    String output = shell.budget.deeper(() -> dispatch(statement, context));
    shell.budget.spend(Budget.ITEM + output.length() / Budget.ITEM);
    return output;
  }

  private String dispatch(Statement statement, Context context) {
    if (statement instanceof Statement.Simple simple) {
      return simple(simple, context);
    } else if (statement instanceof Statement.Redirected redirected) {
      return redirected(redirected, context);
    } else if (statement instanceof Statement.Sequence sequence) {
      StringBuilder output = new StringBuilder();
      sequence.steps().forEach(step -> output.append(walk(step, context)));
      return output.toString();
    } else if (statement instanceof Statement.Choice choice) {
      return either(choice.branches(), branch -> walk(branch, context.guarded()));
    } else if (statement instanceof Statement.Pipeline pipeline) {
      return pipeline(pipeline, context.forked());
    } else if (statement instanceof Statement.Subshell subshell) {
      return isolated(subshell.body(), subshell.background() ? context.forked() : context);
    } else if (statement instanceof Statement.Loop loop) {
      return loop(loop, context.guarded());
    } else if (statement instanceof Statement.Definition function) {
      shell.definitions.function(function, context);
      return "";
    } else if (statement instanceof Statement.Entered) {
      shell.directories.confirm();
      return "";
    } else if (statement instanceof Statement.Expand expand) {
      expand.words().forEach(word -> new Expander(shell, context).texts(word));
      return "";
    }
    shell.findings.hazard(((Statement.Unreadable) statement).hazard(), shell.calls.current());
    return Unknowns.OUTPUT;
  }

  String isolated(Statement statement, Context context) {
    return shell.variables.isolated(() -> walk(statement, context));
  }

  private <T> String either(List<T> options, Function<T, String> walk) {
    List<Supplier<String>> branches = new ArrayList<>();
    options.forEach(option -> branches.add(() -> walk.apply(option)));
    return shell.variables.either(branches);
  }

  private String simple(Statement.Simple simple, Context context) {
    if (simple.words().isEmpty()) {
      simple.assignments().forEach(word -> assign(word, context, new HashMap<>(), false));
      // A lone redirection, as in $(< file), yields the file.
      return simple.assignments().isEmpty() ? Objects.requireNonNullElse(context.input(), "") : "";
    }
    List<List<String>> commands = new Expander(shell, context).commands(simple.words());
    Map<String, List<String>> shadowed = new HashMap<>();
    simple.assignments().forEach(word -> assign(word, context, shadowed, true));
    String output = either(commands, words -> shell.calls.call(words, context));
    shadowed.forEach(shell.variables::set);
    if (simple.words().get(0).endsInSubstitution()
        && !commands.stream().allMatch(Walker::isLookedUp)) {
      shell.findings.hazard(Hazard.COMPUTED_PROGRAM, simple.words().get(0).source());
    }
    return output;
  }

  private static boolean isLookedUp(List<String> words) {
    return !words.isEmpty() && words.get(0).startsWith(Unknowns.ON_PATH);
  }

  private void assign(
      Word word, Context context, Map<String, List<String>> shadowed, boolean forCommand) {
    either(
        new Expander(shell, context).texts(word),
        text -> {
          Assignment assignment = Assignment.parse(text);
          if (assignment != null) {
            shadowed.putIfAbsent(assignment.name(), shell.variables.get(assignment.name()));
            assignment.applyTo(shell.variables);
            shell.report(assignment, forCommand);
          }
          return "";
        });
  }

  private String pipeline(Statement.Pipeline pipeline, Context context) {
    String output = "";
    for (Statement stage : pipeline.stages()) {
      output = isolated(stage, context);
      context = context.reading(output);
    }
    return output;
  }

  private String loop(Statement.Loop loop, Context context) {
    List<String> values = new ArrayList<>();
    new Expander(shell, context).commands(loop.values()).forEach(values::addAll);
    Supplier<String> body = () -> walk(loop.body(), context);
    if (loop.variable() == null) {
      return shell.variables.repeatedly(body);
    }
    StringBuilder output = new StringBuilder();
    for (String value : values.isEmpty() ? List.of("") : values) {
      shell.variables.set(loop.variable(), value);
      shell.findings.setting(loop.variable(), shell.show(value), false);
      boolean many = Unknowns.in(value) || value.contains("*") || value.contains("..");
      output.append(many ? shell.variables.repeatedly(body) : shell.variables.maybe(body));
    }
    return output.toString();
  }

  private String redirected(Statement.Redirected redirected, Context outer) {
    Context context = outer;
    List<Consumer<String>> sinks = new ArrayList<>();
    boolean diverted = false;
    for (Redirect redirect : redirected.redirects()) {
      List<String> targets = new Expander(shell, outer).texts(redirect.target().get());
      if (redirect.kind() != Kind.TEXT) {
        targets.forEach(path -> open(redirect, path, sinks));
      }
      if (redirect.kind() == Kind.WRITE || redirect.kind() == Kind.APPEND) {
        for (String path : redirect.descriptor() == 1 ? targets : List.<String>of()) {
          diverted = !SavedFiles.isStandardOutput(path) && !Unknowns.in(path);
          sinks.add(text -> shell.files.write(path, text, redirect.kind() == Kind.APPEND));
        }
      } else if (redirect.kind() == Kind.DUPLICATE && redirect.descriptor() == 1) {
        diverted = false;
      } else if (redirect.descriptor() == 0) {
        context = context.reading(input(redirect.kind(), targets, outer));
      } else if (redirect.kind() != Kind.DUPLICATE) {
        String path = "/dev/fd/" + redirect.descriptor();
        shell.files.write(path, input(redirect.kind(), targets, outer), false);
      }
    }
    String output = walk(redirected.body(), context);
    sinks.forEach(sink -> sink.accept(output));
    return diverted ? "" : output;
  }

  private void open(Redirect redirect, String path, List<Consumer<String>> sinks) {
    boolean descriptor = redirect.kind() == Kind.DUPLICATE && path.matches("\\d*+-?");
    if (descriptor
        ? shell.network.holdsSocket() && !path.matches("[012]")
        : shell.network.open(path)) {
      sinks.add(text -> shell.network.sendOnSocket(path, text));
    }
    if (!descriptor && redirect.kind() != Kind.READ) {
      shell.findings.write(shell.show(path), shell.directories.places(path), null);
    }
  }

  private String input(Kind kind, List<String> targets, Context context) {
    StringBuilder input = new StringBuilder();
    for (String target : targets) {
      String text = kind == Kind.TEXT ? target : shell.files.read(target, context.input());
      input.append(text).append(kind == Kind.TEXT ? "" : shell.secrets.marksOfFile(target));
      input.append('\n');
    }
    return input.toString();
  }
}
