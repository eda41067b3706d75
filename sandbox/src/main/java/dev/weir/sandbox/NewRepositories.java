package dev.weir.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Git must write the hooks and configuration of a repository that it makes, so those cannot be
 * read-only in that run. This tells the caller if they hold more than a clone's would.
 */
final class NewRepositories {
  private static final int MAX_NAMED = 20;

  private static final Pattern PLAIN_LINE =
      Pattern.compile(
          "(?i)\\[(core|user|init|pull|extensions|(remote|branch|submodule)( \"[^\"\\\\]*\")?)]"
              + "|(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks"
              + "|autocrlf|objectformat|refstorage|url|fetch|tagopt|promisor|partialclonefilter"
              + "|remote|merge|rebase|active|worktree|name|email|defaultbranch) = [^\\\\]*");

  private NewRepositories() {}

  /** A line for each repository that was not among those guarded, and may run a program. */
  static List<String> warnings(Machine machine, Set<Path> guarded) {
    try {
      return machine.search(machine.workspace(), Guards.SEARCH).stream()
          .filter(found -> found.endsWith(".git") && mayRunPrograms(found, guarded))
          .limit(MAX_NAMED)
          .map(found -> "the new repository " + found + " has hooks or settings that git may run")
          .toList();
    } catch (IOException | Refusal e) {
      return List.of("the workspace could not be searched for new repositories");
    }
  }

  private static boolean mayRunPrograms(Path dotGit, Set<Path> guarded) {
    return Files.isSymbolicLink(dotGit)
        || Git.folderOf(dotGit)
            .filter(own -> !guarded.contains(own))
            .filter(own -> !isPlain(own) || !isPlainOrGuarded(Git.commonTo(own), guarded))
            .isPresent();
  }

  private static boolean isPlainOrGuarded(Path git, Set<Path> guarded) {
    return guarded.contains(git) || isPlain(git);
  }

  private static boolean isPlain(Path git) {
    Path hooks = git.resolve("hooks");
    String[] names = Files.exists(hooks, NOFOLLOW_LINKS) ? hooks.toFile().list() : new String[0];
    return names != null
        && !Files.isSymbolicLink(git.resolve("commondir"))
        && List.of(names).stream().allMatch(name -> name.endsWith(".sample"))
        && hasPlainSettings(git.resolve("config"))
        && hasPlainSettings(git.resolve("config.worktree"));
  }

  private static boolean hasPlainSettings(Path file) {
    return !Files.isSymbolicLink(file)
        && file.toFile().length() <= Git.MAX_FILE_BYTES
        && Git.textOf(file)
            .lines()
            .allMatch(line -> line.isBlank() || PLAIN_LINE.matcher(line.strip()).matches());
  }
}
