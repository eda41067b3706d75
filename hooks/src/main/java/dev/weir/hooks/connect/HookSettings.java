package dev.weir.hooks.connect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.hooks.Agent;
import dev.weir.hooks.Hook;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Weir's hooks in one agent's settings. All three nest them as event, group, handler. */
public record HookSettings(Agent agent, Launcher launcher) {
  /** Past the hook's own deadline, so that the hook answers before the agent gives up. */
  private static final int TIMEOUT_SECONDS = Hook.DEFAULT_DEADLINE_SECONDS + 30;

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final String HOOKS = "hooks";

  /**
   * For Claude Code it is the file that stays out of git, since it names a path on this machine.
   */
  public Path projectFile(Path project) {
    return agent
        .folderIn(project)
        .resolve(agent == Agent.CLAUDE_CODE ? "settings.local.json" : fileName());
  }

  public Path userFile(Map<String, String> env) {
    return agent
        .userFolder(env)
        .orElseThrow(() -> new ConnectException("HOME is not set, so there are no user settings"))
        .resolve(fileName());
  }

  public Change connect(Path file) {
    Change change = Change.of(file, (settings, notes) -> added(settings));
    // Only Claude Code can read a file that starts with one.
    return agent == Agent.CLAUDE_CODE ? change : change.droppingBom();
  }

  public Change undo(Path file) {
    return Change.of(file, (settings, notes) -> removed(settings));
  }

  /** What the user must still do before the agent runs the hooks. */
  public String nextStep() {
    return switch (agent) {
      case CLAUDE_CODE -> "Start Claude Code anew; its /hooks lists Weir's.";
      case CODEX ->
          "Codex runs no hook until you trust it: start Codex, trust the project, and approve"
              + " Weir's hooks under /hooks.";
      case GEMINI ->
          "Start Gemini CLI anew. It runs a project's hooks only if you trust its folder.";
    };
  }

  /** The shell text that the agent runs. */
  String command() {
    List<String> words =
        new ArrayList<>(List.of(launcher.path().toString(), "hook", agent.toString()));
    words.addAll(launcher.scopeOption());
    return words.stream().map(HookSettings::quoted).collect(Collectors.joining(" "));
  }

  private String fileName() {
    return agent == Agent.CODEX ? "hooks.json" : "settings.json";
  }

  private List<String> events() {
    return switch (agent) {
      case CLAUDE_CODE ->
          List.of(
              "UserPromptSubmit",
              "PreToolUse",
              "PreSkillShellCommand",
              "PostToolUse",
              "PostToolUseFailure",
              "PostToolBatch",
              "PreCompact");
      case CODEX -> List.of("UserPromptSubmit", "PreToolUse", "PostToolUse");
      case GEMINI -> List.of("BeforeAgent", "BeforeTool", "AfterTool");
    };
  }

  /** With no matcher, it covers every tool. */
  private ObjectNode group(String event) {
    ObjectNode group = NODES.objectNode();
    ObjectNode handler =
        group.putArray(HOOKS).addObject().put("type", "command").put("command", command());
    if (agent == Agent.GEMINI) {
      handler.put("name", "weir").put("timeout", TIMEOUT_SECONDS * 1_000);
    } else {
      handler.put("timeout", TIMEOUT_SECONDS).put("onFailure", "block");
    }
    if (agent == Agent.CODEX && event.equals("PreToolUse")) {
      handler.put("statusMessage", "Asking Weir; if this waits, see `weir review list`");
    }
    return group;
  }

  private Document added(Document given) {
    JsonNode tree = given.tree();
    if (tree.path("disableAllHooks").asBoolean()
        || !tree.at("/hooksConfig/enabled").asBoolean(true)) {
      throw new ConnectException("it switches all hooks off; remove that setting first");
    }
    if (events().stream().allMatch(event -> isCurrent(tree, event))) {
      return given;
    }
    Document settings = removed(given);
    if (!settings.tree().hasNonNull(HOOKS)) {
      settings = settings.with(List.of(HOOKS), NODES.objectNode());
    }
    for (String event : events()) {
      JsonNode hooks = settings.tree().path(HOOKS);
      if (!hooks.isObject() || (hooks.hasNonNull(event) && !hooks.path(event).isArray())) {
        throw new ConnectException("hooks must be an object, with a list for " + event);
      }
      settings =
          hooks.hasNonNull(event)
              ? settings.with(List.of(HOOKS, event, "" + hooks.path(event).size()), group(event))
              : settings.with(List.of(HOOKS, event), NODES.arrayNode().add(group(event)));
    }
    return settings;
  }

  private boolean isCurrent(JsonNode tree, String event) {
    List<JsonNode> ours =
        tree.path(HOOKS)
            .path(event)
            .valueStream()
            .filter(group -> group.path(HOOKS).valueStream().anyMatch(this::isOurs))
            .toList();
    return ours.equals(List.of(group(event)));
  }

  private Document removed(Document given) {
    Document settings = given;
    for (Optional<List<String>> path = find(settings); path.isPresent(); path = find(settings)) {
      settings = settings.without(path.get());
    }
    return settings;
  }

  /** One of Weir's handlers, with whatever holds nothing else. */
  private Optional<List<String>> find(Document settings) {
    JsonNode hooks = settings.tree().path(HOOKS);
    for (Map.Entry<String, JsonNode> event : hooks.properties()) {
      JsonNode groups = event.getValue();
      for (int group = 0; group < groups.size(); group++) {
        JsonNode handlers = groups.path(group).path(HOOKS);
        for (int handler = 0; handler < handlers.size(); handler++) {
          if (isOurs(handlers.path(handler))) {
            int depth = handlers.size() > 1 ? 5 : groups.size() > 1 ? 3 : hooks.size() > 1 ? 2 : 1;
            return Optional.of(
                List.of(HOOKS, event.getKey(), "" + group, HOOKS, "" + handler).subList(0, depth));
          }
        }
      }
    }
    return Optional.empty();
  }

  private boolean isOurs(JsonNode handler) {
    String command = handler.path("command").asText() + " ";
    int end = command.indexOf(" hook " + agent + " ");
    String program = command.substring(0, Math.max(0, end));
    return program.equals(quoted(launcher.path().toString()))
        || launcher.isWeir(program.replaceAll("['\"]", ""));
  }

  private static String quoted(String word) {
    return word.matches("[\\w./:@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
