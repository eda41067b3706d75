package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stand-ins for protected paths that do not exist, since only what exists can be made read-only.
 *
 * <p>Removing one lifts its protection in every sandbox. So the runs in a workspace share a lock
 * and a list, and the last one to end removes them, with any that a killed run left.
 */
final class Placeholders implements AutoCloseable {
  static final String THIS_FOLDER = ".\n";

  /** Git then neither lists a stand-in nor tries to remove it, as {@code git stash -u} would. */
  private static final String IGNORE_ALL = "# weir exec removes this when it ends.\n*\n";

  private static final Set<String> TEXTS = Set.of("", THIS_FOLDER, IGNORE_ALL);

  private final Path list;
  private final FileChannel lockFile;
  private final FileLock inUse;

  private Placeholders(Path list, FileChannel lockFile) throws IOException {
    this.list = list;
    this.lockFile = lockFile;
    this.inUse = lockFile.lock(0, 1, true);
  }

  static Placeholders hold(Machine machine) throws IOException {
    Path list =
        machine
            .privateFolder("workspaces")
            .resolve(Machine.fileNameFor(machine.workspace().toString()));
    return new Placeholders(list, FileChannel.open(Path.of(list + ".lock"), CREATE, READ, WRITE));
  }

  /**
   * Makes a file with this text, or with none a folder, unless the path is taken.
   *
   * @return whether something is there now
   */
  boolean make(Path path, @Nullable String text) throws IOException {
    if (Files.exists(path, NOFOLLOW_LINKS)) {
      return true;
    }
    if (!Files.isWritable(path.getParent())) {
      return false;
    }
    Files.writeString(list, path + "\0", CREATE, APPEND);
    try {
      if (text == null) {
        Files.createDirectory(path);
        make(path.resolve(".gitignore"), IGNORE_ALL);
      } else {
        Files.writeString(path, text, CREATE_NEW);
      }
    } catch (FileAlreadyExistsException e) {
      // Another run has just made it.
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    try (lockFile) {
      inUse.release();
      if (lockFile.tryLock(0, 1, false) != null && Files.exists(list)) {
        String[] made = Files.readString(list, UTF_8).split("\0", 0);
        for (int i = made.length - 1; i >= 0; i--) {
          removeIfUnused(Path.of(made[i]));
        }
        Files.delete(list);
      }
    }
  }

  /** The user may have put real settings there meanwhile, and those stay. */
  private static void removeIfUnused(Path path) {
    try {
      if (path.toRealPath().equals(path) && (Files.isDirectory(path) || isStandIn(path))) {
        Files.delete(path);
      }
    } catch (IOException e) {
      // It is gone already, or is a folder that is no longer empty.
    }
  }

  private static boolean isStandIn(Path file) throws IOException {
    return Files.isRegularFile(file)
        && Files.size(file) <= IGNORE_ALL.length()
        && TEXTS.contains(Files.readString(file));
  }
}
