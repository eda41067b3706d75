package dev.weir.hooks;

import java.nio.file.Path;

/** No answer can be had, so the event is held. The message is for the person. */
final class CannotJudge extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The same for a model, without a file's name, which an attacker may have chosen. */
  final String forModel;

  CannotJudge(String message) {
    super(message);
    forModel = message;
  }

  CannotJudge(Path file, String fault) {
    super(file + " " + fault);
    forModel = "a file " + fault;
  }
}
