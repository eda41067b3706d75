package dev.weir.policy.tools;

import dev.weir.policy.destinations.Label;
import dev.weir.verdicts.Text;
import dev.weir.verdicts.ToolArguments;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a tool that runs commands would run. An MCP server's shell is a tool like any other to its
 * client, so only its name and its keys show what it is.
 *
 * @param cwd absent if it is not known
 */
public record ShellCall(List<String> commands, @Nullable String cwd) {
  private static final Set<String> RUNNING =
      Label.set("bash sh zsh shell terminal exec execute run command commands cmd process");
  private static final Set<String> COMMAND = Label.set("command commands cmd commandline");
  private static final Set<String> ARGUMENTS = Label.set("args argv arguments");
  private static final Set<String> FOLDER = Label.set("cwd workdir workingdirectory directory");

  /** It has no commands if the tool is of another kind. */
  public static ShellCall of(String tool, ToolArguments arguments, @Nullable String cwd) {
    List<String> commands = new ArrayList<>();
    List<String> words = new ArrayList<>();
    List<String> folders = new ArrayList<>();
    if (Label.of(ToolNames.ownName(tool)).hasAny(RUNNING)) {
      arguments.forEachValue(
          (key, value) -> {
            String name = Text.head(key, 32).replace("_", "").toLowerCase(Locale.ROOT);
            if (COMMAND.contains(name)) {
              commands.add(value);
            } else if (ARGUMENTS.contains(name)) {
              words.add(value);
            } else if (FOLDER.contains(name)) {
              folders.add(value);
            }
          });
    }
    String folder =
        folders.isEmpty() ? cwd : folders.get(0).startsWith("/") ? folders.get(0) : null;
    return new ShellCall(linesOf(commands, words), folder);
  }

  /** A list may be several commands, or the words of one. A program's name has no space in it. */
  private static List<String> linesOf(List<String> commands, List<String> words) {
    if (commands.isEmpty()) {
      return List.of();
    }
    if (commands.size() > 1 && commands.get(0).contains(" ")) {
      return List.of(String.join("\n", commands));
    }
    List<String> rest = commands.subList(1, commands.size());
    String line =
        Stream.concat(rest.stream(), words.stream())
            .map(word -> " '" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining("", commands.get(0), ""));
    // ["ls", "rm -rf a"] reads either way.
    boolean mayBeSeveral = rest.stream().anyMatch(word -> word.contains(" "));
    return mayBeSeveral ? List.of(line, String.join("\n", commands)) : List.of(line);
  }
}
