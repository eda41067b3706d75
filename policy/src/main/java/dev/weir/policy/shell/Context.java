package dev.weir.policy.shell;

import org.jspecify.annotations.Nullable;

/**
 * Where in the text a statement stands.
 *
 * @param input what it would read on standard input, if the text gives it any
 * @param level how many scripts and substitutions enclose it
 * @param wrappers how many wrappers stand directly before it
 * @param forks how many pipelines and background jobs enclose it
 * @param guards how many branches and loops enclose it
 * @param elsewhere whether a wrapper took it to another folder, container or machine
 * @param inferred whether it only seems to be a command, as in the arguments of an unlisted program
 */
record Context(
    @Nullable String input,
    int level,
    int wrappers,
    int forks,
    int guards,
    boolean elsewhere,
    boolean inferred) {
  static final Context TOP = new Context(null, 0, 0, 0, 0, false, false);
  private static final int MAX_LEVELS = 8;

  boolean tooDeep() {
    return level > MAX_LEVELS || wrappers > MAX_LEVELS;
  }

  Context reading(@Nullable String text) {
    return new Context(text, level, wrappers, forks, guards, elsewhere, inferred);
  }

  Context nested() {
    return new Context(input, level + 1, 0, forks, guards, elsewhere, inferred);
  }

  Context wrapped() {
    return new Context(input, level, wrappers + 1, forks, guards, elsewhere, inferred);
  }

  Context forked() {
    return new Context(input, level, wrappers, forks + 1, guards, elsewhere, inferred);
  }

  Context guarded() {
    return new Context(input, level, wrappers, forks, guards + 1, elsewhere, inferred);
  }

  Context moved() {
    return new Context(input, level, wrappers, forks, guards, true, inferred);
  }

  Context inferring() {
    return new Context(input, level, wrappers, forks, guards, elsewhere, true);
  }
}
