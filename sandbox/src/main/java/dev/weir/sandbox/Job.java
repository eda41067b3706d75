package dev.weir.sandbox;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One command to run in a sandbox.
 *
 * @param command the program and its arguments; no shell reads them
 * @param folder where the command starts if that is in the workspace, and else it starts at the top
 * @param reviewWait how long to wait for each approval, of the command or of a host
 */
record Job(
    List<String> command,
    Path workspace,
    Path folder,
    @Nullable String scope,
    @Nullable String session,
    Duration reviewWait) {

  private static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z0-9_@%+:,./=-]+");

  Job {
    if (command.isEmpty()) {
      throw new IllegalArgumentException("give a command after --");
    }
    if (String.join("", command).indexOf('\uFFFD') >= 0) {
      throw new IllegalArgumentException(
          "an argument is not UTF-8, or the locale is not, so it would be changed");
    }
    command = List.copyOf(command);
  }

  /** Shell text that has exactly these words, for the command rules and for a reviewer. */
  String shellText() {
    StringJoiner text = new StringJoiner(" ");
    for (String word : command) {
      boolean readsAsAssignment = text.length() == 0 && word.contains("=");
      boolean plain = PLAIN_WORD.matcher(word).matches() && !readsAsAssignment;
      text.add(plain ? word : "'" + word.replace("'", "'\\''") + "'");
    }
    return text.toString();
  }
}
