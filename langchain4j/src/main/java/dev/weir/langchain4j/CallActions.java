package dev.weir.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns a model's tool call into the actions that Weir checks: a shell tool's commands, or else the
 * call as it is.
 *
 * @param shellTools further tools that run a command, each with the argument that holds it
 */
record CallActions(Map<String, String> shellTools) {
  /** Without underscores and case, so that Java's method names match too. */
  private static final Set<String> SHELLS =
      Set.of(
          "bash",
          "execcommand",
          "execute",
          "executecommand",
          "localshell",
          "runcommand",
          "runshell",
          "runshellcommand",
          "sh",
          "shell",
          "terminal");

  private static final List<String> COMMANDS = List.of("command", "commands", "cmd");

  /** A method's first parameter, in a class that was compiled without {@code -parameters}. */
  private static final String UNNAMED = "arg0";

  private static final List<String> FOLDERS = List.of("cwd", "workdir", "working_directory");

  /**
   * @throws IllegalArgumentException if the arguments are no JSON object
   */
  List<Action> of(ToolExecutionRequest request) {
    String given = Objects.requireNonNullElse(request.arguments(), "");
    String json = given.isBlank() ? "{}" : given;
    Action call = Action.ofTool(newId(), null, request.name(), json);
    List<String> keys = commandKeys(request.name());
    if (keys.isEmpty()) {
      return List.of(call);
    }
    ObjectNode fields = Wire.decode(json.getBytes(UTF_8), ObjectNode.class);
    List<String> commands = keys.stream().flatMap(key -> take(fields, key).stream()).toList();
    // One command of several may change the folder of the next.
    String cwd =
        FOLDERS.stream()
            .filter(key -> commands.size() == 1 && fields.path(key).isTextual())
            .findFirst()
            .map(key -> fields.remove(key).asText())
            .filter(folder -> !folder.isEmpty())
            .orElse(null);
    List<Action> actions = new ArrayList<>();
    commands.forEach(command -> actions.add(Action.ofCommand(newId(), null, command).withCwd(cwd)));
    // Standard input or an environment can name a destination too.
    if (actions.isEmpty() || fields.valueStream().anyMatch(v -> v.isTextual() || !v.isEmpty())) {
      actions.add(call);
    }
    return actions;
  }

  private List<String> commandKeys(String tool) {
    if (shellTools.containsKey(tool)) {
      return List.of(shellTools.get(tool));
    }
    String own = tool.replaceFirst(".*__", "").replace("_", "").toLowerCase(Locale.ROOT);
    if (!SHELLS.contains(own)) {
      return List.of();
    }
    // "execute" alone may as well take a query, so only a named argument counts there.
    return own.equals("execute")
        ? COMMANDS
        : Stream.concat(COMMANDS.stream(), Stream.of(UNNAMED)).toList();
  }

  private static List<String> take(ObjectNode fields, String key) {
    JsonNode value = fields.path(key);
    if (value.isTextual()) {
      return List.of(fields.remove(key).asText());
    }
    if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isTextual)) {
      return List.of();
    }
    List<String> texts = fields.remove(key).valueStream().map(JsonNode::asText).toList();
    // Under a plural name it lists commands, and otherwise the words of one.
    return key.endsWith("s")
        ? texts
        : List.of(texts.stream().map(CallActions::quoted).collect(Collectors.joining(" ")));
  }

  private static String quoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static String newId() {
    return UUID.randomUUID().toString();
  }
}
