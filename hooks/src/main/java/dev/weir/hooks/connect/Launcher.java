package dev.weir.hooks.connect;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How agents are to run Weir.
 *
 * @param path in full, since an agent's {@code PATH} may differ from the user's
 */
public record Launcher(Path path, @Nullable String scope) {
  List<String> scopeOption() {
    return scope == null ? List.of() : List.of("--scope", scope);
  }

  /** Whether a program is Weir's launcher, here or where an earlier installation had it. */
  boolean isWeir(String program) {
    return program.equals(path.toString()) || program.equals("weir") || program.endsWith("/weir");
  }
}
