package dev.weir.hooks.connect;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** An edit of one file, worked out but not yet written. */
public final class Change {
  private static final String BOM = "\uFEFF";
  private static final int MAX_BYTES = 16 << 20;

  private final Path file;
  private final String read;
  private final String edited;
  private final List<String> notes;
  private final BiFunction<Document, List<String>, Document> edit;

  private Change(
      Path file, String read, String start, BiFunction<Document, List<String>, Document> edit) {
    this.file = file;
    this.read = read;
    this.edit = edit;
    this.notes = new ArrayList<>();
    String bom = start.startsWith(BOM) ? BOM : "";
    String text = start.substring(bom.length());
    try {
      boolean isToml = file.toString().toLowerCase(Locale.ROOT).endsWith(".toml");
      Document before = isToml ? new TomlDocument(text) : new JsonDocument(text);
      String after = edit.apply(before, notes).text();
      this.edited = after.equals(before.text()) ? start : bom + after;
    } catch (ConnectException e) {
      throw new ConnectException("cannot change " + file + ": " + e.getMessage());
    }
  }

  /**
   * @param edit may add notes for the user to the list
   */
  static Change of(Path file, BiFunction<Document, List<String>, Document> edit) {
    String text = read(file);
    return new Change(file, text, text, edit);
  }

  /** The changes with those of one file joined, as when it holds both hooks and MCP servers. */
  public static List<Change> joined(List<Change> changes) {
    List<Change> joined = new ArrayList<>();
    for (Change next : changes) {
      int at = joined.stream().map(Change::target).toList().indexOf(next.target());
      if (at < 0) {
        joined.add(next);
      } else {
        Change first = joined.get(at);
        Change both = new Change(first.file, first.read, first.edited, next.edit);
        both.notes.addAll(0, first.notes);
        joined.set(at, both);
      }
    }
    return joined;
  }

  /** The same edit, which also drops a byte order mark. */
  Change droppingBom() {
    return new Change(file, read, withoutBom(read), edit);
  }

  /** Empty if there is no such file. */
  static String textOf(Path file) {
    return withoutBom(read(file));
  }

  private static String withoutBom(String text) {
    return text.startsWith(BOM) ? text.substring(BOM.length()) : text;
  }

  public Path file() {
    return file;
  }

  /** The file as it will be. */
  public String text() {
    return edited;
  }

  public boolean isNeeded() {
    return !edited.equals(read);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Writes the file whole or not at all. A link stays a link, and the permissions stay. */
  public void write() {
    if (!isNeeded()) {
      return;
    }
    Path target = target();
    try {
      if ((edited.isEmpty() || edited.strip().equals("{}")) && !Files.isSymbolicLink(file)) {
        Files.delete(target); // It held only what Weir had put there.
        return;
      }
      if (Files.exists(target) && !Files.isWritable(target)) {
        throw new ConnectException("cannot change " + file + ": it is read-only");
      }
      Path folder = Files.createDirectories(target.resolveSibling(""));
      Path draft = Files.createTempFile(folder, ".weir-", ".tmp");
      try {
        Files.writeString(draft, edited);
        if (Files.exists(target)) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        Files.move(draft, target, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new ConnectException("cannot write " + file + ": " + e);
    }
  }

  private Path target() {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      return file.toAbsolutePath().normalize(); // It is not there yet.
    }
  }

  private static String read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new ConnectException("cannot change " + file + ": it is above 16 MiB");
      }
      return Files.readString(file);
    } catch (NoSuchFileException e) {
      return "";
    } catch (CharacterCodingException e) {
      throw new ConnectException("cannot change " + file + ": it is not UTF-8");
    } catch (IOException e) {
      throw new ConnectException("cannot read " + file + ": " + e);
    }
  }
}
