package dev.weir.policy.tools;

import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.stream.Stream;

/**
 * Names of tools, in which {@code *} stands for any text. Letter case does not count. Agents put a
 * server's name and {@code __} before a tool's, so the part after that is tried too.
 */
record ToolNames(List<String> globs, Pattern pattern) {
  static ToolNames of(List<String> globs) {
    String any =
        globs.stream()
            .map(
                glob -> Stream.of(glob.split("\\*", -1)).map(Pattern::quote).collect(joining(".*")))
            .collect(joining("|"));
    return new ToolNames(globs, Pattern.compile(any, Pattern.CASE_INSENSITIVE | Pattern.DOTALL));
  }

  boolean covers(String tool) {
    return !globs.isEmpty() && (pattern.matches(tool) || pattern.matches(ownName(tool)));
  }

  static String ownName(String tool) {
    int server = tool.lastIndexOf("__");
    return server < 0 ? tool : tool.substring(server + 2);
  }
}
