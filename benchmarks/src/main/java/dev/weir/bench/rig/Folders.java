package dev.weir.bench.rig;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;

/** Folders that other processes are changing. */
public final class Folders {
  private Folders() {}

  /** A file that vanishes meanwhile counts as empty. */
  public static long bytesIn(File file) {
    File[] inside = file.listFiles();
    return inside == null ? file.length() : Arrays.stream(inside).mapToLong(Folders::bytesIn).sum();
  }

  public static void delete(Path folder) {
    try {
      org.apache.kafka.common.utils.Utils.delete(folder.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
