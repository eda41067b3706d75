package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Follows the small files by which git finds a repository. A command may have written them. */
final class Git {
  static final int MAX_FILE_BYTES = 1 << 20;

  private Git() {}

  /** The folder that a {@code .git} is, or that it names. */
  static Optional<Path> folderOf(Path dotGit) {
    return Files.isDirectory(dotGit) ? Optional.of(dotGit) : namedIn(dotGit, "gitdir: ");
  }

  /** The folder whose configuration and hooks count for this one. */
  static Path commonTo(Path folder) {
    return namedIn(folder.resolve("commondir"), "").orElse(folder);
  }

  /** The {@code .git} of the work tree that a folder in {@code worktrees} serves. */
  static Optional<Path> servedBy(Path linked) {
    return namedIn(linked.resolve("gitdir"), "");
  }

  /**
   * The repository of which this is a linked work tree. The repository must say so too, since a
   * command could aim a {@code .git} at any.
   */
  static Optional<Path> repositoryOfLinked(Path tree) {
    Path dotGit = tree.resolve(".git");
    return namedIn(dotGit, "gitdir: ")
        .filter(linked -> servedBy(linked).equals(Optional.of(dotGit)))
        .filter(linked -> commonTo(linked).resolve("worktrees").equals(linked.getParent()))
        .map(Git::commonTo);
  }

  /** The start of a file, or nothing if it is not an ordinary one that can be read. */
  static String textOf(Path file) {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAX_FILE_BYTES), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  private static Optional<Path> namedIn(Path file, String prefix) {
    String text = textOf(file).stripTrailing();
    if (text.isEmpty() || !text.startsWith(prefix)) {
      return Optional.empty();
    }
    try {
      return Optional.of(file.resolveSibling(text.substring(prefix.length())).toRealPath());
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }
}
