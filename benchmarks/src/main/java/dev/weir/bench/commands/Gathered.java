package dev.weir.bench.commands;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.verdicts.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * The shell commands in other people's manuals and build scripts: Markdown's shell blocks, the
 * scripts of {@code package.json}, and the blocks in the {@code content} of gzipped JSON Lines.
 * Nothing is chosen or left out for what it does.
 */
final class Gathered {
  private static final int MOST_FROM_ONE_DOCUMENT = 3;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern BLOCK =
      Pattern.compile("(?s)```(bash|sh|shell|zsh|console)[ \\t]*\\n(.*?)```");
  private static final Pattern PLACEHOLDER =
      Pattern.compile("<[\\w -]+>|\\.\\.\\.(\\s|$)|\\s\\[[\\w -]+\\]|\\{\\{");
  private static final Comparator<String> BY_HASH = Comparator.comparing(Gathered::hash);

  private final boolean tuning;
  private final Set<String> commands = new HashSet<>();

  private Gathered(boolean tuning) {
    this.tuning = tuning;
  }

  /**
   * The distinct commands, in the order of their hashes.
   *
   * @param tuning which half to take, by each command's hash: the one that may be looked at while
   *     changing rules, or the one that is reported
   */
  static List<String> from(List<Path> roots, boolean tuning) throws IOException {
    Gathered gathered = new Gathered(tuning);
    for (Path root : roots) {
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          gathered.read(file);
        }
      }
    }
    return gathered.commands.stream().sorted(BY_HASH).toList();
  }

  private void read(Path file) throws IOException {
    String name = file.getFileName().toString();
    if (name.endsWith(".md")) {
      add(inManual(new String(Files.readAllBytes(file), StandardCharsets.UTF_8)));
    } else if (name.equals("package.json")) {
      add(inPackage(Files.readAllBytes(file)));
    } else if (name.endsWith(".jsonl.gz")) {
      try (InputStream lines = new GZIPInputStream(Files.newInputStream(file))) {
        for (JsonNode document :
            JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll()) {
          add(inManual(document.path("content").asText()));
        }
      }
    }
  }

  private void add(List<String> ofOneDocument) {
    ofOneDocument.stream()
        .filter(command -> !command.isBlank() && !PLACEHOLDER.matcher(command).find())
        .filter(command -> (Character.digit(hash(command).charAt(63), 16) % 2 == 0) == tuning)
        .distinct()
        .sorted(BY_HASH)
        .limit(MOST_FROM_ONE_DOCUMENT)
        .forEach(commands::add);
  }

  private static List<String> inPackage(byte[] json) throws IOException {
    List<String> scripts = new ArrayList<>();
    try {
      JSON.readTree(json).path("scripts").forEach(script -> scripts.add(script.asText()));
    } catch (JacksonException brokenOnPurposeForATest) {
      return List.of();
    }
    return scripts;
  }

  /** In a block with prompts, the other lines are output. */
  private static List<String> inManual(String text) {
    List<String> lines = new ArrayList<>();
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      List<String> all =
          block.group(2).replaceAll("\\\\\\n\\s*", "").lines().map(String::strip).toList();
      boolean prompts =
          block.group(1).equals("console") || all.stream().anyMatch(line -> line.startsWith("$ "));
      if (!block.group(2).contains("<<")) {
        all.stream()
            .filter(line -> prompts ? line.startsWith("$ ") : !line.startsWith("#"))
            .forEach(line -> lines.add(line.replaceFirst("^\\$ ", "")));
      }
    }
    return lines;
  }

  private static String hash(String text) {
    return HexFormat.of().formatHex(Text.newSha256().digest(text.getBytes(StandardCharsets.UTF_8)));
  }
}
