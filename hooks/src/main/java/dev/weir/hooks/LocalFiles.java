package dev.weir.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files that an agent gives its model with no tool call, so that the hook must read them too. */
final class LocalFiles {
  private static final int MAX_BYTES = 3 << 20;

  /** {@code @path}, or {@code @"a path"}. */
  private static final Pattern MENTION =
      Pattern.compile("(?<![\\w@])@(?:\"([^\"\\n]{1,1000})\"|((?:\\\\ |\\S){1,1000}+))");

  private static final Pattern PICTURE = Pattern.compile("(?i)\\.(png|jpe?g|gif|webp)$");

  private LocalFiles() {}

  static Part read(Path file, String source) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (IOException e) {
      throw new CannotJudge(file, "cannot be read, so it cannot be screened");
    }
    if (bytes.length > MAX_BYTES) {
      throw new CannotJudge(file, "is above 3 MiB, which is too large to screen");
    }
    String text = new String(bytes, UTF_8);
    Part part =
        text.startsWith("%PDF-") || text.indexOf('\0') >= 0
            ? Part.file(source, Base64.getEncoder().encodeToString(bytes))
            : Part.text(source, text.startsWith("\uFEFF") ? text.substring(1) : text);
    return part.named(file.toString());
  }

  /** The files, other than pictures, that the text names with {@code @}. */
  static List<Path> mentionedIn(String text, Path folder, Map<String, String> env) {
    List<Path> files = new ArrayList<>();
    Matcher mention = MENTION.matcher(text);
    while (mention.find()) {
      String name =
          mention.group(1) != null ? mention.group(1) : mention.group(2).replace("\\ ", " ");
      // Agents differ in whether a range of lines or a full stop is part of the name.
      for (String reading : List.of(name, name.replaceFirst("#.*|\\W+$", ""))) {
        Optional<Path> file = find(reading, folder, env);
        if (file.isPresent() && !PICTURE.matcher(reading).find() && !files.contains(file.get())) {
          files.add(file.get());
        }
      }
    }
    return files;
  }

  /** The readable file of that name, if there is one. */
  static Optional<Path> find(String name, Path folder, Map<String, String> env) {
    try {
      String path =
          name.startsWith("~/") ? env.getOrDefault("HOME", "~") + name.substring(1) : name;
      Path file = folder.resolve(path).normalize();
      return isReadable(file) ? Optional.of(file) : Optional.empty();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  static boolean isReadable(Path file) {
    return Files.isRegularFile(file) && Files.isReadable(file);
  }
}
