package dev.weir.console;

import org.jspecify.annotations.Nullable;

/** The console cannot reach its topics or keep its index. The message names the cause. */
public final class ConsoleException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ConsoleException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Kafka wraps its faults deeply, and the innermost one says what is wrong. */
  static ConsoleException because(String what, Throwable fault) {
    Throwable root = fault;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String cause = root.getMessage() == null ? "no answer in time" : root.getMessage();
    return new ConsoleException(what + ": " + cause, fault);
  }
}
