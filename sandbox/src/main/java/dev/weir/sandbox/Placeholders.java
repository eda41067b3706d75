package dev.weir.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stand-ins for protected paths that do not exist, since only what exists can be made read-only.
 *
 * <p>Removing one lifts its protection in every sandbox, and one run's workspace may lie in
 * another's. So each path has its own byte in a lock file that all runs share, and each stand-in a
 * note beside that file. A run that ends removes all that no other run relies on.
 */
final class Placeholders implements AutoCloseable {
  static final String THIS_FOLDER = ".\n";

  /** Git then neither lists a stand-in nor tries to remove it, as {@code git stash -u} would. */
  private static final String IGNORE_ALL = "# weir exec removes this when it ends.\n*\n";

  private static final Set<String> TEXTS = Set.of("", THIS_FOLDER);
  private static final String NOTE = ".path";

  private final Path notes;
  private final FileChannel lockFile;
  private final Map<Path, FileLock> inUse = new HashMap<>();

  Placeholders(Path notes) throws IOException {
    this.notes = notes;
    this.lockFile = FileChannel.open(notes.resolve("lock"), CREATE, READ, WRITE);
  }

  /** If this path is another run's stand-in, it stays until this run has ended too. */
  void relyOn(Path path) throws IOException {
    if (!inUse.containsKey(path)) {
      inUse.put(path, lockFile.lock(byteOf(noteOf(path)), 1, true));
    }
  }

  /**
   * Makes a file with this text, or with none a folder, unless the path is taken.
   *
   * @return whether something is there now
   */
  boolean make(Path path, @Nullable String text) throws IOException {
    relyOn(path);
    if (Files.exists(path, NOFOLLOW_LINKS)) {
      return true;
    }
    if (!Files.isWritable(path.getParent())) {
      return false;
    }
    Files.writeString(noteOf(path), path.toString());
    try {
      if (text == null) {
        Files.writeString(
            Files.createDirectory(path).resolve(".gitignore"), IGNORE_ALL, CREATE_NEW);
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
    try (lockFile;
        DirectoryStream<Path> listed = Files.newDirectoryStream(notes, "*" + NOTE)) {
      for (FileLock lock : inUse.values()) {
        lock.release();
      }
      for (Path note : listed) {
        try (FileLock alone = lockFile.tryLock(byteOf(note), 1, false)) {
          if (alone != null && Files.exists(note)) {
            remove(Path.of(Files.readString(note)));
            Files.delete(note);
          }
        }
      }
    }
  }

  private Path noteOf(Path path) {
    return notes.resolve(Machine.fileNameFor(path.toString()) + NOTE);
  }

  private static long byteOf(Path note) {
    return Long.parseLong(note.getFileName().toString(), 0, 15, 16);
  }

  /** The user may have put real settings there meanwhile, and those stay. */
  private static void remove(Path path) {
    try {
      if (!path.toRealPath().equals(path)) {
        return;
      }
      Path ignore = path.resolve(".gitignore");
      if (holds(ignore, Set.of(IGNORE_ALL))) {
        Files.delete(ignore);
      }
      if (Files.isDirectory(path) || holds(path, TEXTS)) {
        Files.delete(path);
      }
    } catch (IOException e) {
      // It is gone already, or is a folder that is no longer empty.
    }
  }

  private static boolean holds(Path file, Set<String> texts) throws IOException {
    return Files.isRegularFile(file, NOFOLLOW_LINKS)
        && Files.size(file) <= IGNORE_ALL.length()
        && texts.contains(Files.readString(file));
  }
}
