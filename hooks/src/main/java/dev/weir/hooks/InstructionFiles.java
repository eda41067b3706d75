package dev.weir.hooks;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the instructions and skills that an agent loads by itself, which no event carries. */
final class InstructionFiles {
  private static final int MAX_IMPORT_DEPTH = 5;
  private static final int MAX_FOLDER_DEPTH = 6;

  private final Agent agent;
  private final Map<String, String> env;
  private final Map<Path, Part> found = new LinkedHashMap<>();

  private InstructionFiles(Agent agent, Map<String, String> env) {
    this.agent = agent;
    this.env = env;
  }

  /** The user's own, and those of this folder and of each above it. */
  static List<Part> around(Path start, Agent agent, Map<String, String> env) {
    InstructionFiles files = new InstructionFiles(agent, env);
    for (@Nullable Path folder = start.normalize(); folder != null; folder = folder.getParent()) {
      files.addNamed(folder);
      files.addSettings(agent.folderIn(folder));
      files.addSharedSkills(folder);
      if (agent != Agent.CLAUDE_CODE && Files.exists(folder.resolve(".git"))) {
        break; // Only Claude Code looks above the repository.
      }
    }
    agent.userFolder(env).ifPresent(files::addSettings);
    if (!env.getOrDefault("HOME", "").isEmpty()) {
      files.addSharedSkills(Path.of(env.getOrDefault("HOME", "")));
    }
    return new ArrayList<>(files.found.values());
  }

  static boolean isInstructionName(String path) {
    return switch (path.substring(path.lastIndexOf('/') + 1)) {
      case "AGENTS.md",
          "AGENTS.override.md",
          "CLAUDE.md",
          "CLAUDE.local.md",
          "GEMINI.md",
          "SKILL.md" ->
          true;
      default -> false;
    };
  }

  private void addNamed(Path folder) {
    List<String> names =
        switch (agent) {
          case CLAUDE_CODE -> List.of("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md");
          case CODEX -> List.of("AGENTS.md", "AGENTS.override.md");
          case GEMINI -> List.of("GEMINI.md", "AGENTS.md");
        };
    for (String name : names) {
      add(folder.resolve(name), 0);
    }
  }

  private void addSettings(Path folder) {
    addNamed(folder);
    addAll(folder.resolve("skills"), "SKILL.md");
    for (String kind : List.of("rules", "commands", "agents")) {
      addAll(folder.resolve(kind), ".md");
    }
  }

  private void addSharedSkills(Path folder) {
    if (agent != Agent.CLAUDE_CODE) {
      addAll(folder.resolve(".agents/skills"), "SKILL.md");
    }
  }

  private void addAll(Path root, String ending) {
    if (!Files.isDirectory(root)) {
      return;
    }
    try {
      Files.walkFileTree(
          root,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          MAX_FOLDER_DEPTH,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              // Codex unpacks its own skills there.
              boolean builtIn = agent == Agent.CODEX && folder.endsWith("skills/.system");
              return builtIn ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (file.toString().endsWith(ending)) {
                add(file, 0);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
              return FileVisitResult.CONTINUE; // The agent cannot read it either.
            }
          });
    } catch (IOException e) {
      throw new CannotJudge(root, "cannot be listed");
    }
  }

  private void add(Path file, int depth) {
    if (found.containsKey(file) || !LocalFiles.isReadable(file)) {
      return;
    }
    Part part = LocalFiles.read(file, Part.INSTRUCTIONS);
    found.put(file, part);
    Path folder = file.getParent();
    if (agent == Agent.CODEX || depth == MAX_IMPORT_DEPTH || part.isFile() || folder == null) {
      return;
    }
    for (Path imported : LocalFiles.mentionedIn(part.content(), folder, env)) {
      // Otherwise a repository could have any private file copied into Weir's audit trail.
      if (imported.startsWith(folder) || imported.toString().endsWith(".md")) {
        add(imported, depth + 1);
      }
    }
  }
}
