package dev.weir.client;

import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Weir cannot be used. The message is one line, and names the cause. */
public final class WeirException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean outage;

  WeirException(String message, @Nullable Throwable cause) {
    this(message, cause, false);
  }

  private WeirException(String message, @Nullable Throwable cause, boolean outage) {
    super(message, cause);
    this.outage = outage;
  }

  static WeirException closed() {
    return new WeirException("the client is closed", null);
  }

  static WeirException outage(String message) {
    return new WeirException(message, null, true);
  }

  /** Kafka wraps its faults deeply, and the innermost one says what is wrong. */
  static WeirException because(String what, Throwable fault) {
    Throwable root = fault;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return new WeirException(
        what + ": " + root.getMessage(), fault, fault instanceof RetriableException);
  }

  static WeirException whileReading(String topic, RuntimeException fault) {
    return fault instanceof WeirException own ? own : because("cannot read " + topic, fault);
  }

  /** Whether waiting may cure the fault, unlike a missing permission or a closed client. */
  boolean isOutage() {
    return outage;
  }
}
