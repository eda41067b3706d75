package dev.weir.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One part of the file system that a command sees: {@code from} outside is {@code at} inside. */
record Mount(Kind kind, Path from, Path at) {
  enum Kind {
    READ,
    WRITE,
    LINK,
    EMPTY_FOLDER,
    UNREADABLE_FILE
  }

  static Mount readOnly(Path path) {
    return new Mount(Kind.READ, path, path);
  }

  static Mount writable(Path path) {
    return new Mount(Kind.WRITE, path, path);
  }

  static Mount hiding(Path path) {
    return new Mount(
        Files.isDirectory(path) ? Kind.EMPTY_FOLDER : Kind.UNREADABLE_FILE, path, path);
  }

  /** Whether the command sees the machine's own files here. */
  boolean shows() {
    return kind == Kind.READ || kind == Kind.WRITE;
  }

  /** The last of the deepest mounts that hold a path decides what is there. */
  static boolean isVisible(Path path, List<Mount> mounts) {
    Mount deepest = null;
    for (Mount mount : mounts) {
      if (path.startsWith(mount.at) && (deepest == null || mount.at.startsWith(deepest.at))) {
        deepest = mount;
      }
    }
    return deepest != null && deepest.shows();
  }

  List<String> arguments() {
    return switch (kind) {
      case READ -> List.of("--ro-bind", from.toString(), at.toString());
      case WRITE -> List.of("--bind", from.toString(), at.toString());
      case LINK -> List.of("--symlink", from.toString(), at.toString());
      case EMPTY_FOLDER -> List.of("--tmpfs", at.toString());
      case UNREADABLE_FILE -> List.of("--ro-bind", "/dev/null", at.toString());
    };
  }
}
