package dev.weir.engine;

/** Describes an unexpected exception for the log. */
final class Faults {
  private Faults() {}

  /** Its type and where it was thrown, without its message, which may quote content. */
  static String describe(Throwable fault) {
    StackTraceElement[] trace = fault.getStackTrace();
    return fault.getClass().getName() + (trace.length == 0 ? "" : " at " + trace[0]);
  }
}
