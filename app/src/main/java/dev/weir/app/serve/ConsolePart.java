package dev.weir.app.serve;

import dev.weir.app.config.Setup;
import dev.weir.classifier.Screener;
import dev.weir.server.Routes;
import dev.weir.topology.Deployment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Wires the console. */
public final class ConsolePart {
  private ConsolePart() {}

  public static Routes start(
      Setup setup, Deployment deployment, Screener screener, @Nullable Path data, Service service) {
    return (routes, access) -> {};
  }
}
