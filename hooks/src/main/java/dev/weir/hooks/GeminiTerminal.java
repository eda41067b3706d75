package dev.weir.hooks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/**
 * Tells whether Gemini CLI can show a question. Its events do not say, and if a hook has it ask in
 * a headless run, it waits for ever. In doubt the answer is no, and the call goes to a reviewer.
 */
final class GeminiTerminal {
  private GeminiTerminal() {}

  static boolean isAttended(Map<String, String> env) {
    if ("true".equals(env.get("CI")) || "true".equals(env.get("GITHUB_ACTIONS"))) {
      return false;
    }
    Optional<ProcessHandle> caller = ProcessHandle.current().parent();
    while (caller.isPresent() && caller.get().info().command().orElse("").endsWith("sh")) {
      caller = caller.get().parent();
    }
    String[] arguments = caller.flatMap(gemini -> gemini.info().arguments()).orElse(null);
    return arguments != null
        && Arrays.stream(arguments).noneMatch(word -> word.matches("(?s)(-p|--prompt)(=.*)?"))
        && hasTerminal(caller.orElseThrow());
  }

  private static boolean hasTerminal(ProcessHandle gemini) {
    Path descriptors = Path.of("/proc/" + gemini.pid() + "/fd");
    try {
      Files.newInputStream(Path.of("/dev/tty")).close();
      // Only Linux also shows whether a pipe stands in the terminal's place.
      return !Files.isDirectory(descriptors)
          || (isTerminal(descriptors.resolve("0")) && isTerminal(descriptors.resolve("1")));
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean isTerminal(Path descriptor) throws IOException {
    return Files.readSymbolicLink(descriptor).toString().matches("/dev/(pts/|tty).*");
  }
}
