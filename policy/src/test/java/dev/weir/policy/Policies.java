package dev.weir.policy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads YAML through a real file, as Weir does. */
final class Policies {
  private Policies() {}

  static Policy of(String yaml) {
    try {
      Path file = Files.createTempFile("policy", ".yaml");
      try {
        return Policy.read(Files.writeString(file, yaml));
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
