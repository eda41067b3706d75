package dev.weir.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what in a workspace would run later outside the sandbox, and makes it read-only. */
final class Guards {
  /** Agents' and editors' settings. At the workspace's top they cannot be created either. */
  private static final List<String> SETTINGS =
      List.of(
          ".claude", ".codex", ".cursor", ".gemini", ".opencode", ".mcp.json", ".vscode", ".idea");

  /** These are protected where they exist. */
  private static final List<String> OTHER_SETTINGS =
      List.of(".github/hooks", "opencode.json", ".zed", ".devcontainer", ".envrc");

  /** Repositories, sockets, and folders whose mode could be hiding either from this search. */
  static final String SEARCH =
      "-maxdepth 5 ( -type s -o -type d ! -perm -500 ) -prune -print0"
          + " -o -name .git -print0 -o ( -name node_modules -o -path */.git/objects ) -prune";

  private static final Pattern NAMED_BY_CONFIG =
      Pattern.compile("(?im)^[ \\t]*(hookspath|path)[ \\t]*=[ \\t]*\"?([^\"#;\\r\\n\\x00]+)");

  private static final int MAX_GUARDS = 1_000;

  private final Machine machine;
  private final Path workspace;
  private final Placeholders placeholders;
  private final @Nullable Path repositoryOutside;
  private final Set<Mount> guards = new LinkedHashSet<>();
  private final Set<Path> repositories = new LinkedHashSet<>();

  private Guards(Machine machine, @Nullable Path repositoryOutside, Placeholders placeholders) {
    this.machine = machine;
    this.workspace = machine.workspace();
    this.repositoryOutside = repositoryOutside;
    this.placeholders = placeholders;
  }

  /** Guards the workspace, and its repository if the command can write that elsewhere. */
  static Guards of(Machine machine, @Nullable Path repositoryOutside, Placeholders placeholders)
      throws IOException {
    Guards guards = new Guards(machine, repositoryOutside, placeholders);
    guards.find();
    return guards;
  }

  List<Mount> mounts() {
    return List.copyOf(guards);
  }

  /** Git's folders as they were before the command ran. */
  Set<Path> repositories() {
    return repositories;
  }

  private void find() throws IOException {
    for (Path name : workspace) {
      if (name.toString().equals(".git")) {
        throw new Refusal("the workspace " + workspace + " is inside git's own folder");
      }
    }
    for (String name : SETTINGS) {
      // Only a folder can hide itself from git, so one stands in for a file too.
      guardFolder(workspace.resolve(name));
    }
    settingsIn(workspace);
    for (Path found : machine.search(workspace, SEARCH)) {
      if (found.endsWith(".git")) {
        repository(found);
      } else if (Files.isDirectory(found)) {
        protect(found);
      } else {
        guards.add(Mount.hiding(found));
      }
    }
  }

  private void settingsIn(Path folder) throws IOException {
    for (List<String> names : List.of(SETTINGS, OTHER_SETTINGS)) {
      for (String name : names) {
        protect(folder.resolve(name));
      }
    }
  }

  private void repository(Path dotGit) throws IOException {
    Path tree = dotGit.resolve("..").normalize();
    settingsIn(tree);
    if (isOpenFolder(dotGit)) {
      gitFolder(dotGit, tree);
    } else {
      protect(dotGit);
      Optional<Path> named = Git.folderOf(dotGit);
      if (named.isPresent()) {
        keptElsewhere(named.get(), tree);
      }
    }
  }

  /** The folder that a linked work tree, a submodule or {@code --separate-git-dir} leads to. */
  private void keptElsewhere(Path own, Path tree) throws IOException {
    Path common = Git.commonTo(own);
    repositories.addAll(List.of(own, common));
    if (isGuarded(common) && Files.exists(common.resolve("HEAD"), NOFOLLOW_LINKS)) {
      gitFolder(common, tree);
    }
  }

  private void gitFolder(Path git, Path tree) throws IOException {
    repositories.add(git);
    guardFolder(git.resolve("hooks"));
    guardFile(git.resolve("config"), "");
    guardFile(git.resolve("config.worktree"), "");
    // With this file, git takes its configuration and hooks from the folder that it names.
    guardFile(git.resolve("commondir"), Placeholders.THIS_FOLDER);
    for (Path hook : children(git.resolve("hooks"))) {
      if (Files.isSymbolicLink(hook) && Files.exists(hook)) {
        protect(hook.toRealPath());
      }
    }
    namedBy(git.resolve("config"), tree);
    for (Path linked : children(git.resolve("worktrees"))) {
      linkedTree(linked, tree);
    }
    submodules(git.resolve("modules"), tree);
  }

  /** Git takes a work tree that is out of sight for deleted, and would prune its index. */
  private void linkedTree(Path linked, Path tree) throws IOException {
    if (isOpenFolder(linked) && Git.servedBy(linked).filter(this::isGuarded).isPresent()) {
      guardFile(linked.resolve("config.worktree"), "");
      protect(linked.resolve("commondir"));
      submodules(linked.resolve("modules"), tree);
    } else {
      protect(linked);
    }
  }

  /** A submodule's name may hold slashes, so its folder can be at any depth. */
  private void submodules(Path folder, Path tree) throws IOException {
    for (Path child : children(folder)) {
      if (isOpenFolder(child) && Files.exists(child.resolve("config"), NOFOLLOW_LINKS)) {
        gitFolder(child, tree);
      } else {
        submodules(child, tree);
      }
    }
  }

  /** Protects another folder for hooks, and files that the configuration includes. */
  private void namedBy(Path config, Path tree) throws IOException {
    Matcher named = NAMED_BY_CONFIG.matcher(Git.textOf(config));
    while (named.find()) {
      String value = named.group(2).strip();
      boolean included = named.group(1).equalsIgnoreCase("path");
      Path path = (included ? config.resolveSibling(value) : tree.resolve(value)).normalize();
      Path parent = path.resolve("..").normalize();
      if (isOpenFolder(parent) && isGuarded(parent.toRealPath())) {
        placeholders.make(path, included ? "" : null);
      }
      protect(path);
      if (path.endsWith(".husky/_")) {
        // These hooks only call the scripts beside their folder.
        protect(parent);
      }
    }
  }

  private void guardFolder(Path path) throws IOException {
    guardOrParent(path, placeholders.make(path, null));
  }

  private void guardFile(Path path, String standIn) throws IOException {
    guardOrParent(path, placeholders.make(path, standIn));
  }

  /** A folder that cannot be written now could be made writable by the command. */
  private void guardOrParent(Path path, boolean exists) throws IOException {
    protect(exists ? path : path.resolve("..").normalize());
  }

  private void protect(Path path) throws IOException {
    if (!isGuarded(path) || !Files.exists(path, NOFOLLOW_LINKS)) {
      return;
    }
    placeholders.relyOn(path);
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      return; // It was the stand-in of a run that has just ended.
    }
    if (!Files.exists(path) || !path.toRealPath().equals(path)) {
      throw new Refusal(
          path + " must be read-only, but a link cannot be; put what it points to in its place");
    }
    guards.add(Mount.readOnly(path));
    if (guards.size() > MAX_GUARDS) {
      throw new Refusal(
          "the workspace has over " + MAX_GUARDS + " paths to protect; name a smaller one");
    }
  }

  /** What cannot be listed safely is protected whole. */
  private List<Path> children(Path folder) throws IOException {
    List<Path> children = new ArrayList<>();
    if (isOpenFolder(folder)) {
      try (DirectoryStream<Path> listed = Files.newDirectoryStream(folder)) {
        for (Path child : listed) {
          children.add(child);
        }
      }
    } else {
      protect(folder);
    }
    return children;
  }

  private boolean isGuarded(Path path) {
    return path.startsWith(workspace)
        || (repositoryOutside != null && path.startsWith(repositoryOutside));
  }

  private static boolean isOpenFolder(Path path) {
    return Files.isDirectory(path, NOFOLLOW_LINKS)
        && Files.isReadable(path)
        && Files.isExecutable(path);
  }
}
