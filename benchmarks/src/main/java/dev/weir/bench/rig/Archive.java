package dev.weir.bench.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The server's archive, for benchmarks that time Weir as users install it. */
public final class Archive {
  private static final Path BUILT = Path.of("dist/target");

  private Archive() {}

  /**
   * Unpacks it under the folder, and returns its launcher.
   *
   * @param args the archive's path, or none for the one that {@code dist/build} made
   */
  public static Path unpack(String[] args, Path folder) throws IOException {
    Path archive = args.length > 0 ? Path.of(args[0]) : built();
    Path unpacked = Files.createDirectory(folder.resolve("weir"));
    Jvm.output(
        List.of(
            "tar", "-xzf", archive.toString(), "--strip-components=1", "-C", unpacked.toString()));
    return unpacked.resolve("bin/weir");
  }

  private static Path built() throws IOException {
    try (Stream<Path> files = Files.isDirectory(BUILT) ? Files.list(BUILT) : Stream.empty()) {
      return files
          .filter(file -> file.getFileName().toString().matches("weir-.*\\.tar\\.gz"))
          .findFirst()
          .orElseThrow(() -> new IOException("there is no archive; run dist/build first"));
    }
  }
}
