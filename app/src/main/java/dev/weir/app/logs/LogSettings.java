package dev.weir.app.logs;

import dev.weir.app.cli.CommandException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The environment variables that shape the log. A blank one counts as unset. */
public final class LogSettings {
  public static final String LIBRARY_LEVEL = "WEIR_LIBRARY_LOG_LEVEL";

  static final List<String> LEVELS = List.of("off", "error", "warn", "info", "debug", "trace");

  private LogSettings() {}

  /**
   * Refuses a value that logback would silently misread.
   *
   * @throws CommandException naming the variable whose value means nothing
   */
  public static void check(Map<String, String> env) {
    require(env, "WEIR_LOG_FORMAT", List.of("text", "json"));
    require(env, "WEIR_LOG_LEVEL", LEVELS);
    require(env, LIBRARY_LEVEL, LEVELS);
  }

  static String read(Map<String, String> env, String variable) {
    return env.getOrDefault(variable, "").strip().toLowerCase(Locale.ROOT);
  }

  private static void require(Map<String, String> env, String variable, List<String> allowed) {
    String value = read(env, variable);
    if (!value.isEmpty() && !allowed.contains(value)) {
      throw new CommandException(
          variable + " must be one of " + String.join(", ", allowed) + ", but is " + value);
    }
  }
}
