package dev.weir.app.cli;

/** What a command's exit status means. */
public final class ExitStatus {
  /** Done, and nothing is held. */
  public static final int OK = 0;

  /** Something is {@code strict}, {@code unscreened} or not allowed. */
  public static final int HELD = 1;

  /** The command could not do its job. */
  public static final int FAILED = 2;

  private ExitStatus() {}
}
