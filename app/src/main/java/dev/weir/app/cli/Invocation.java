package dev.weir.app.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What the top-level command knows, for its subcommands. */
public interface Invocation {
  Terminal terminal();

  @Nullable Path configFile();

  boolean json();
}
