package dev.weir.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns a model's tool call into the actions that Weir checks: a shell tool's commands, or else the
 * call as it is. A tool that may be a shell has both.
 *
 * @param shellTools further tools that run a command, each with the argument that holds it
 */
record CallActions(Map<String, String> shellTools) {
  // The words of which shell tools' names are made.
  private static final Set<String> NOUNS =
      Set.of("bash", "cmd", "command", "commands", "sh", "shell", "terminal", "zsh");
  private static final Set<String> HINTS = with(NOUNS, "exec", "execute", "process", "run");
  private static final Set<String> WORDS = with(HINTS, "local", "script", "tool");
  private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])");

  private static final List<String> COMMANDS = List.of("command", "commands", "cmd");
  private static final List<String> ARGUMENTS = List.of("args", "arguments", "argv");
  private static final List<String> FOLDERS = List.of("cwd", "workdir", "working_directory");

  /**
   * @throws IllegalArgumentException if the arguments are no JSON object
   */
  List<Action> of(ToolExecutionRequest request) {
    String given = Objects.requireNonNullElse(request.arguments(), "");
    String json = given.isBlank() ? "{}" : given;
    Action call = Action.ofTool(newId(), null, request.name(), json);
    List<String> words = wordsOf(request.name());
    String named = shellTools.get(request.name());
    if (named == null && Collections.disjoint(words, HINTS)) {
      return List.of(call);
    }
    ObjectNode fields = Wire.decode(json.getBytes(UTF_8), ObjectNode.class);
    List<String> keys = named == null ? commandKeys(words, fields) : List.of(named);
    boolean isShell = named != null || WORDS.containsAll(words);
    boolean isOneText = keys.stream().filter(key -> fields.path(key).isTextual()).count() < 2;
    List<String> commands = takeCommands(fields, keys);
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
    boolean hasMore = fields.valueStream().anyMatch(v -> v.isTextual() || !v.isEmpty());
    if (actions.isEmpty() || hasMore || !isShell || !isOneText) {
      actions.add(call);
    }
    return actions;
  }

  private static List<String> wordsOf(String tool) {
    int prefix = tool.lastIndexOf("__");
    return WORD_BREAK
        .splitAsStream(prefix < 0 ? tool : tool.substring(prefix))
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  /** A shell's argument may have any name, such as {@code arg0}. "execute" may take a query. */
  private static List<String> commandKeys(List<String> words, ObjectNode fields) {
    List<String> known = COMMANDS.stream().filter(fields::has).toList();
    if (!known.isEmpty() || !WORDS.containsAll(words) || Collections.disjoint(words, NOUNS)) {
      return known;
    }
    return fields
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(k -> !FOLDERS.contains(k))
        .toList();
  }

  private static List<String> takeCommands(ObjectNode fields, List<String> keys) {
    List<String> commands = keys.stream().flatMap(key -> take(fields, key).stream()).toList();
    if (commands.size() != 1) {
      return commands;
    }
    Stream<String> rest =
        ARGUMENTS.stream().flatMap(key -> take(fields, key).stream()).filter(s -> !s.isEmpty());
    return List.of(Stream.concat(commands.stream(), rest).collect(Collectors.joining(" ")));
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
    return key.endsWith("s") && !ARGUMENTS.contains(key)
        ? texts
        : List.of(texts.stream().map(CallActions::quoted).collect(Collectors.joining(" ")));
  }

  private static String quoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static Set<String> with(Set<String> words, String... more) {
    return Stream.concat(words.stream(), Stream.of(more)).collect(Collectors.toUnmodifiableSet());
  }

  private static String newId() {
    return UUID.randomUUID().toString();
  }
}
