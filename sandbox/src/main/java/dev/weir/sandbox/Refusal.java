package dev.weir.sandbox;

/** Why a command is not run, or a connection is not made. The message is one line. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Refusal(String message) {
    super(message);
  }
}
