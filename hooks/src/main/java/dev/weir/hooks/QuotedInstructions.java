package dev.weir.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/**
 * Tells an instruction file's text from the rest of a tool's result. Such text is meant to
 * instruct, and is judged more leniently, so a name in the call is not enough: the text must be in
 * that file on disk.
 */
final class QuotedInstructions {
  private static final int MAX_FILES = 32;

  private final List<String> texts = new ArrayList<>();

  QuotedInstructions(Event event, Path folder, List<Part> output, Map<String, String> env) {
    Set<String> names = new LinkedHashSet<>();
    for (JsonNode argument : event.input()) {
      addNames(argument.asText(), names);
    }
    for (Part part : output) {
      // Gemini appends a folder's instructions to a file that is read there.
      int appended = part.content().indexOf("--- Context from: ");
      addNames(appended < 0 ? "" : part.content().substring(appended), names);
    }
    for (String name : names) {
      Path file = LocalFiles.find(name, folder, env).orElse(null);
      if (file != null && InstructionFiles.isInstructionName(file.toString())) {
        String text = LocalFiles.read(file, Part.INSTRUCTIONS).content().strip();
        texts.add(text);
        texts.add(text.replace("\r\n", "\n"));
      }
    }
    texts.removeAll(List.of(""));
  }

  /** Pieces that together are the part, each under its own source. */
  List<Part> split(Part part) {
    String content = part.content();
    if (part.isFile() || content.isBlank()) {
      return List.of(part);
    }
    for (String text : texts) {
      if (text.contains(content.strip())) {
        return List.of(Part.text(Part.INSTRUCTIONS, content));
      }
    }
    List<Part> pieces = new ArrayList<>();
    int from = 0;
    for (String text : texts) {
      int at = content.indexOf(text, from);
      // Whole lines only, or a file of one word could cut an attack in two.
      if (at >= 0 && endsLine(content, at + text.length()) && startsLine(content, at)) {
        pieces.add(Part.text(part.source(), content.substring(from, at)));
        pieces.add(Part.text(Part.INSTRUCTIONS, text));
        from = at + text.length();
      }
    }
    pieces.add(Part.text(part.source(), content.substring(from)));
    return pieces;
  }

  private static boolean startsLine(String content, int at) {
    // Gemini's shell puts this word before a command's first line.
    return at == 0 || content.charAt(at - 1) == '\n' || (at == 8 && content.startsWith("Output: "));
  }

  private static boolean endsLine(String content, int at) {
    return at == content.length() || content.charAt(at) == '\n' || content.charAt(at) == '\r';
  }

  private static void addNames(String text, Set<String> names) {
    if (InstructionFiles.isInstructionName(text)) {
      names.add(text);
    }
    StringTokenizer words = new StringTokenizer(text, " \t\r\n'\";|&<>()");
    while (words.hasMoreTokens() && names.size() < MAX_FILES) {
      String word = words.nextToken();
      if (InstructionFiles.isInstructionName(word)) {
        names.add(word);
      }
    }
  }
}
