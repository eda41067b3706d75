package dev.weir.app.serve;

import dev.weir.app.cli.CommandException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Lets several processes on one machine share a configuration file. */
public final class HttpPortOption {
  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      description = "The HTTP server's port, in place of http.port; 0 picks a free one.")
  private @Nullable Integer port;

  public @Nullable Integer value() {
    return port == null ? null : checked("--http-port", port);
  }

  static int checked(String flag, int port) {
    if (port < 0 || port > 65_535) {
      throw new CommandException(flag + " must be 0 to 65535, but is " + port);
    }
    return port;
  }
}
