package dev.weir.hooks;

/** No answer can be had, so the event is held. The message is for the person. */
final class CannotJudge extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CannotJudge(String message) {
    super(message);
  }
}
