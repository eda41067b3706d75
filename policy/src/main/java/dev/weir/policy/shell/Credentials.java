package dev.weir.policy.shell;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The files and variables that hold credentials, from {@code credentials.txt}. */
final class Credentials {
  /** No pattern looks further back from the end of a path. */
  private static final int TAIL = 200;

  private static final Map<String, Pattern> PATTERNS = load();

  private Credentials() {}

  /**
   * @param path as {@link Directories#normalize} spells it
   */
  static boolean isFile(String path) {
    String tail = "/" + path.substring(Math.max(0, path.length() - TAIL));
    return pattern("files").matcher(tail).find() && !pattern("public").matcher(tail).find();
  }

  static boolean isVariable(String name) {
    return name.length() < TAIL && pattern("variables").matcher(name).matches();
  }

  private static Pattern pattern(String name) {
    return Objects.requireNonNull(PATTERNS.get(name));
  }

  private static Map<String, Pattern> load() {
    Map<String, Pattern> patterns = new HashMap<>();
    for (Table.Row row : Table.rows("credentials.txt", "name")) {
      String kind = row.names().get(0);
      String names = "(?:" + String.join("|", row.get("name")) + ")";
      patterns.put(
          kind,
          Pattern.compile(
              kind.equals("variables") ? names : "/" + names + "$", Pattern.CASE_INSENSITIVE));
    }
    return Map.copyOf(patterns);
  }
}
