package dev.weir.hooks;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A coding agent whose hooks Weir can answer. */
public enum Agent {
  CLAUDE_CODE("claude-code", ".claude"),
  CODEX("codex", ".codex"),
  GEMINI("gemini", ".gemini");

  private final String id;
  private final String folderName;

  Agent(String id, String folderName) {
    this.id = id;
    this.folderName = folderName;
  }

  public static Optional<Agent> named(String id) {
    for (Agent agent : values()) {
      if (agent.id.equalsIgnoreCase(id)) {
        return Optional.of(agent);
      }
    }
    return Optional.empty();
  }

  /** Where it keeps a project's settings. */
  public Path folderIn(Path project) {
    return project.resolve(folderName);
  }

  /** Where it keeps the user's settings, or empty if the variables name no home. */
  public Optional<Path> userFolder(Map<String, String> env) {
    String moved =
        switch (this) {
          case CLAUDE_CODE -> env.getOrDefault("CLAUDE_CONFIG_DIR", "");
          case CODEX -> env.getOrDefault("CODEX_HOME", "");
          case GEMINI -> env.getOrDefault("GEMINI_CLI_HOME", "");
        };
    if (!moved.isEmpty()) {
      return Optional.of(this == GEMINI ? folderIn(Path.of(moved)) : Path.of(moved));
    }
    String home = env.getOrDefault("HOME", "");
    return home.isEmpty() ? Optional.empty() : Optional.of(folderIn(Path.of(home)));
  }

  Dialect dialect() {
    return switch (this) {
      case CLAUDE_CODE -> new ClaudeCodeDialect();
      case CODEX -> new CodexDialect();
      case GEMINI -> new GeminiDialect();
    };
  }

  /** Its name on Weir's command line. */
  @Override
  public String toString() {
    return id;
  }
}
