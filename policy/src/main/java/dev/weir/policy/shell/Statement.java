package dev.weir.policy.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parsed shell text, reduced to what may run, in which order and in which process. */
sealed interface Statement {
  Statement NOTHING = new Sequence(List.of());

  record Simple(List<Word> assignments, List<Word> words) implements Statement {}

  /** Words that are expanded but name no program: a test, arithmetic or a case pattern. */
  record Expand(List<Word> words) implements Statement {}

  record Redirected(Statement body, List<Redirect> redirects) implements Statement {}

  record Sequence(List<Statement> steps) implements Statement {}

  /** Exactly one of the branches runs. */
  record Choice(List<Statement> branches) implements Statement {}

  record Pipeline(List<Statement> stages) implements Statement {}

  record Subshell(Statement body, boolean background) implements Statement {}

  /** Runs its body any number of times; a {@code for} loop also sets a variable. */
  record Loop(@Nullable String variable, List<Word> values, Statement body) implements Statement {}

  record Definition(String name, Statement body) implements Statement {}

  /** What follows runs only if the {@code cd} before it succeeded. */
  record Entered() implements Statement {}

  /** The rest of a script, from where it could not be read. */
  record Unreadable(Hazard hazard) implements Statement {}

  static Statement maybe(Statement statement) {
    return new Choice(List.of(statement, NOTHING));
  }
}
