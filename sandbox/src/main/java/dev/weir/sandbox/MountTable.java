package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The kernel's list of one process's mounts.
 *
 * <p>Bubblewrap takes paths, and follows links. A command that is running in the same workspace
 * could swap a folder for a link just as another sandbox is made, and so have any file mounted in
 * it. The kernel's list shows what was really mounted.
 */
final class MountTable {
  private final List<Entry> entries = new ArrayList<>();

  /** {@code root} is the path on the device that shows at {@code at}. */
  private record Entry(String device, Path root, Path at) {}

  MountTable(String mountinfo) {
    for (String line : mountinfo.split("\n", 0)) {
      String[] fields = line.split(" ", 6);
      entries.add(new Entry(fields[2], path(fields[3]), path(fields[4])));
    }
  }

  static MountTable of(long pid) throws IOException {
    return new MountTable(
        new String(Files.readAllBytes(Path.of("/proc/" + pid + "/mountinfo")), UTF_8));
  }

  /** Refuses unless each mount is in this table, and shows the files that it was meant to. */
  void require(List<Mount> mounts, MountTable outside) {
    for (Mount mount : mounts) {
      if (mount.kind() != Mount.Kind.LINK && !has(mount, outside)) {
        throw new Refusal(mount.at() + " changed while the sandbox was made; try again");
      }
    }
  }

  private boolean has(Mount mount, MountTable outside) {
    for (Entry made : entries) {
      if (made.at.equals(mount.at()) && (!mount.shows() || outside.showsAt(mount.from(), made))) {
        return true;
      }
    }
    return false;
  }

  private boolean showsAt(Path path, Entry files) {
    for (Entry own : entries) {
      if (path.startsWith(own.at)
          && own.device.equals(files.device)
          && own.root.resolve(own.at.relativize(path)).equals(files.root)) {
        return true;
      }
    }
    return false;
  }

  private static Path path(String field) {
    return Path.of(
        field
            .replace("\\040", " ")
            .replace("\\011", "\t")
            .replace("\\012", "\n")
            .replace("\\043", "#")
            .replace("\\134", "\\"));
  }
}
