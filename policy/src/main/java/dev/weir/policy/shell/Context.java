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
 */
record Context(@Nullable String input, int level, int wrappers, int forks, int guards) {
  static final Context TOP = new Context(null, 0, 0, 0, 0);

  private static final int MAX_LEVELS = 8;

  boolean tooDeep() {
    return level > MAX_LEVELS || wrappers > MAX_LEVELS;
  }

  Context reading(@Nullable String text) {
    return new Context(text, level, wrappers, forks, guards);
  }

  Context nested() {
    return new Context(input, level + 1, 0, forks, guards);
  }

  Context wrapped() {
    return new Context(input, level, wrappers + 1, forks, guards);
  }

  Context forked() {
    return new Context(input, level, wrappers, forks + 1, guards);
  }

  Context guarded() {
    return new Context(input, level, wrappers, forks, guards + 1);
  }
}
