package dev.weir.hooks.connect;

/** A file cannot be changed, or a probe failed. The message is one line for the user. */
public final class ConnectException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ConnectException(String message) {
    super(message);
  }
}
