import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Removes debug symbols from a folder's jars, and native libraries for platforms on which some
 * other part of Weir cannot run. Together they would be a third of the archive.
 */
final class TrimNativeLibraries {
  private static final Pattern UNUSED =
      Pattern.compile("\\.dSYM/|\\.(dll|pdb)$|-(linux32|musl|ppc64le|s390x|riscv64)[.-]");

  private TrimNativeLibraries() {}

  public static void main(String[] arguments) throws IOException {
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of(arguments[0]), "*.jar")) {
      for (Path jar : jars) {
        trim(jar);
      }
    }
  }

  private static void trim(Path jar) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar);
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      List<Path> unused =
          entries
              .filter(Files::isRegularFile)
              .filter(entry -> UNUSED.matcher(entry.toString()).find())
              .toList();
      for (Path entry : unused) {
        Files.delete(entry);
      }
    }
  }
}
