package dev.weir.hooks.connect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.hooks.Agent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Claude Code and Codex go on without their hooks if they cannot read the file, where Gemini CLI
 * refuses to start. A probe through the hook's command cannot show that.
 */
public final class IgnoredSettings {
  private static final Set<String> CODEX_KEYS = Set.of("description", "hooks");

  private IgnoredSettings() {}

  /** Throws if the agent would run no hook from this file. */
  public static void check(Agent agent, Path file) {
    if (agent == Agent.GEMINI) {
      return;
    }
    JsonDocument settings = new JsonDocument(Change.textOf(file));
    String ignores = agent + " runs no hook from " + file + " while it has ";
    if (!settings.isPlain()) {
      throw new ConnectException(ignores + "a comment or a trailing comma; remove those");
    }
    if (agent != Agent.CODEX) {
      return;
    }
    for (Map.Entry<String, JsonNode> field : settings.tree().properties()) {
      if (!CODEX_KEYS.contains(field.getKey())) {
        throw new ConnectException(ignores + "the key " + field.getKey() + "; remove it");
      }
    }
    Path config = CodexTerminals.configBeside(file);
    JsonNode features = new TomlDocument(Change.textOf(config)).tree().path("features");
    for (String name : List.of("hooks", "codex_hooks")) {
      if (!features.path(name).asBoolean(true)) {
        throw new ConnectException(config + " switches all hooks off; remove features." + name);
      }
    }
  }
}
