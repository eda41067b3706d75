package dev.weir.policy;

import dev.weir.policy.shell.Disposables;
import dev.weir.policy.shell.Packs;
import dev.weir.yaml.Entry;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a section exempts from the command rules that come with Weir. Null means that the key is
 * absent.
 */
record Exemptions(@Nullable List<String> packsOff, @Nullable List<String> disposablePaths) {
  static final Exemptions UNSET = new Exemptions(null, null);

  private static final int MAX_PATHS = 256;

  static Exemptions read(Entry commands) {
    return new Exemptions(
        commands.get("packs_off").ifPresent(packs -> packs.list(Exemptions::pack)),
        commands.get("disposable_paths").ifPresent(Exemptions::paths));
  }

  private static String pack(Entry name) {
    return name.oneOf(Packs.names(), Function.identity());
  }

  private static List<String> paths(Entry paths) {
    List<String> read = paths.list(Exemptions::path);
    if (read.size() > MAX_PATHS) {
      throw paths.fault("must have at most " + MAX_PATHS + " entries, but has " + read.size());
    }
    return read;
  }

  private static String path(Entry path) {
    String text = path.text();
    try {
      return Disposables.entry(text);
    } catch (IllegalArgumentException e) {
      throw path.fault(String.valueOf(e.getMessage()));
    }
  }
}
