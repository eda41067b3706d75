package dev.weir.client;

import org.jspecify.annotations.Nullable;

/** Weir's topics cannot be reached. The message is one line, and names the cause. */
public final class WeirException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  WeirException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Kafka wraps its faults deeply, and the innermost one says what is wrong. */
  static WeirException because(String what, Throwable fault) {
    Throwable root = fault;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return new WeirException(what + ": " + root.getMessage(), fault);
  }
}
