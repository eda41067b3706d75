package dev.weir.policy.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives what is found in shell text, in the order in which it would happen. */
interface Findings {
  default void command(SimpleCommand call) {}

  /** All that the command runs in turn has been reported. */
  default void finished(SimpleCommand call) {}

  default void hazard(Hazard hazard, @Nullable String matched) {}

  default void contact(Endpoint endpoint, String matched) {}

  /** The program may send its arguments and input somewhere that the command does not show. */
  default void maySend(SimpleCommand call) {}

  /**
   * A file is written, replaced or removed.
   *
   * @param path as it was written
   * @param resolved where that may be, after any {@code cd}
   * @param by the command that does it, or null for a redirection
   */
  default void write(String path, List<String> resolved, @Nullable SimpleCommand by) {}

  /**
   * A variable is set.
   *
   * @param forCommand whether it stands before a command, and so enters its environment
   */
  default void setting(String name, String value, boolean forCommand) {}

  /** The command runs code in another language. */
  default void code(Code code, SimpleCommand call) {}
}
