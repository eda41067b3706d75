package dev.weir.policy.shell;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Placeholders for text that is only known when the command runs. Each is one private-use
 * character, so it passes through variables, pipes, files and a second parse like any other. The
 * same characters in the command itself count as unknown too, which is the cautious choice.
 */
final class Unknowns {
  /** An unknown value with no name, such as a variable that the command did not set. */
  static final String VALUE = "\uE000";

  /** The output of a program. */
  static final String OUTPUT = "\uEFFF";

  /** The output of a program that read from the network. */
  static final String DOWNLOAD = "\uF000";

  /** The path that {@code mktemp} made. */
  static final String TEMPORARY = "\uE001";

  /** The lines that a tool prints to set up a shell for itself. */
  static final String SETUP = "\uE002";

  /** The folder in which {@code which} found a program. */
  static final String ON_PATH = "\uE003";

  /** A value from outside that replaces a default which the text spells out. */
  static final String OVERRIDE = "\uE004";

  /** Marks text that holds a credential file or the environment. A mark stands for no text. */
  static final String SECRET = "\uEFFE";

  /** Marks text that holds one token. */
  static final String TOKEN = "\uEFFD";

  /** Marks paths that a search through a folder's whole tree gave. */
  static final String FOUND = "\uEFFC";

  private static final List<String> MARKS = List.of(SECRET, TOKEN, FOUND);

  private static final char FIRST = '\uE000';
  private static final char FIRST_DOWNLOAD = '\uF000';
  private static final char LAST = '\uF7FF';

  private final BitSet taken = new BitSet();
  private final Map<String, String> standIns = new HashMap<>();
  private final Map<Character, String> sources = new HashMap<>();
  private final Map<String, String> kinds = new HashMap<>();

  Unknowns(String command) {
    for (String fixed : List.of(VALUE, OUTPUT, DOWNLOAD, TEMPORARY, SETUP, ON_PATH, OVERRIDE)) {
      taken.set(fixed.charAt(0) - FIRST);
      sources.put(fixed.charAt(0), "…");
    }
    for (String mark : MARKS) {
      taken.set(mark.charAt(0) - FIRST);
      sources.put(mark.charAt(0), "");
    }
    command.chars().filter(c -> c >= FIRST && c <= LAST).forEach(c -> taken.set(c - FIRST));
  }

  static boolean in(String text) {
    return holds(text, FIRST);
  }

  static boolean downloadIn(String text) {
    return holds(text, FIRST_DOWNLOAD);
  }

  /** Whether the text holds a program's whole output, and not just values. */
  static boolean outputIn(String text) {
    return text.contains(OUTPUT) || text.contains(DOWNLOAD);
  }

  /** Each mark that the text carries, once. */
  static String marksIn(String text) {
    return in(text) ? MARKS.stream().filter(text::contains).collect(Collectors.joining()) : "";
  }

  private static boolean holds(String text, char first) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= first && text.charAt(i) <= LAST) {
        return true;
      }
    }
    return false;
  }

  /** The stand-in for what was written as {@code source}: always the same for the same source. */
  String of(String source) {
    return standIn(source, VALUE);
  }

  /** The stand-in for a value that was made from other text, and so has its origin and marks. */
  String derived(String source, String from) {
    return standIn(source, downloadIn(from) ? DOWNLOAD : VALUE) + marksIn(from);
  }

  /** A stand-in of a known kind, such as {@link #TEMPORARY}. */
  String ofKind(String kind, String source) {
    String standIn = standIn(source, kind);
    if (!standIn.equals(VALUE)) {
      kinds.put(standIn, kind);
    }
    return standIn;
  }

  /** The text with the kind in place of each of its stand-ins. */
  String withKind(String kind, String text) {
    if (kinds.isEmpty() || !in(text)) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text);
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= FIRST && kind.equals(kinds.get(text.substring(i, i + 1)))) {
        plain.setCharAt(i, kind.charAt(0));
      }
    }
    return plain.toString();
  }

  private String standIn(String source, String kind) {
    boolean downloaded = kind.equals(DOWNLOAD);
    String nameless = downloaded ? DOWNLOAD : VALUE;
    return standIns.computeIfAbsent(
        kind + source,
        key -> {
          int free = taken.nextClearBit(nameless.charAt(0) - FIRST);
          char standIn = (char) (FIRST + free);
          if (standIn > (downloaded ? LAST : FIRST_DOWNLOAD - 1)) {
            return nameless;
          }
          taken.set(free);
          sources.put(standIn, source);
          return String.valueOf(standIn);
        });
  }

  /** The text for people and patterns, with each stand-in as it was written. */
  String show(String text, Budget budget) {
    if (!in(text)) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      String source = text.charAt(i) < FIRST ? null : sources.get(text.charAt(i));
      if (source == null) {
        shown.append(text.charAt(i));
      } else {
        budget.spend(source.length());
        shown.append(source);
      }
    }
    return shown.toString();
  }
}
