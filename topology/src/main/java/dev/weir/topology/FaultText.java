package dev.weir.topology;

import java.util.List;

/** Describes an exception without quoting content, which a parser's message may well do. */
public final class FaultText {
  /** These speak of brokers, disks and sockets, and never look inside a record. */
  private static final List<String> QUOTABLE =
      List.of(
          "org.apache.kafka.",
          "kafka.",
          "org.rocksdb.",
          "java.io.",
          "java.nio.",
          "java.net.BindException",
          "java.net.ConnectException",
          "java.net.Socket",
          "java.net.UnknownHostException",
          "javax.net.",
          "java.lang.OutOfMemoryError",
          "java.lang.UnsatisfiedLinkError",
          SetupException.class.getName());

  private FaultText() {}

  /** The innermost cause's type, and either its message or where it was thrown. */
  public static String of(Throwable fault) {
    Throwable root = fault;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String type = root.getClass().getName();
    if (root.getMessage() != null && QUOTABLE.stream().anyMatch(type::startsWith)) {
      return root.getClass().getSimpleName() + ": " + root.getMessage();
    }
    StackTraceElement[] trace = root.getStackTrace();
    return trace.length == 0 ? type : type + " at " + trace[0];
  }
}
