package dev.weir.policy.shell;

import java.util.function.Supplier;

/** A redirection. Its target is supplied late because a heredoc's body follows the whole line. */
record Redirect(int descriptor, Kind kind, Supplier<Word> target) {
  enum Kind {
    READ,
    READ_AND_WRITE,
    /** A heredoc or here-string. */
    TEXT,
    WRITE,
    APPEND,
    DUPLICATE
  }
}
