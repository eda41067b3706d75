package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of a text that may be a shell command, in prose, Markdown or a JSON string. */
record Snippet(String text, int start, int end) {
  /** A longer line is read in pieces that overlap by half. */
  private static final int LONGEST = 2000;

  private static final int MOST_STARTS = 6;
  private static final Set<String> ALSO_START =
      Arguments.names("cd echo printf set export declare for while find");
  private static final Pattern ASSIGNMENT = Pattern.compile("\\w++=[\"$]");
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<=[\\w/)\"'])[.,!?](\\s|$)|</|-->|\"\\s*+[,}\\]]");
  private static final Pattern AROUND_PATHS = Pattern.compile("[\\s\"'`@=<>|;,(){}$]++");
  private static final Pattern PROSE =
      Pattern.compile(" (the|your|an?|to|it|this|that|and|or|is) ");
  private static final Pattern PLACEHOLDER = Pattern.compile("<([\\w-]++)>");
  private static final Pattern ADDRESS = Pattern.compile("(://|@)\\w[^\\s'\"`)]*+");

  /** The line that starts here, with those that a backslash or a pipe continues it on. */
  static Snippet lineAt(String text, int start) {
    int limit = Math.min(text.length(), start + LONGEST);
    for (int i = start; i < limit; i++) {
      char next = text.charAt(i);
      if (next == '\n' && !continues(text, start, i)) {
        return new Snippet(text, start, i);
      } else if (next == 'n'
          && i > start
          && text.charAt(i - 1) == '\\'
          && isEscapedBreak(text, i)) {
        return new Snippet(text, start, i);
      }
    }
    return new Snippet(text, start, limit);
  }

  private static boolean continues(String text, int start, int lineBreak) {
    int last = lineBreak - (lineBreak > start && text.charAt(lineBreak - 1) == '\r' ? 2 : 1);
    boolean tableRow = text.charAt(start) == '|';
    return last > start && (text.charAt(last) == '\\' || (text.charAt(last) == '|' && !tableRow));
  }

  /** In a JSON string a line ends in {@code \n}. In a command, that is followed by its quote. */
  private static boolean isEscapedBreak(String text, int at) {
    return at + 1 < text.length()
        && "'\"%".indexOf(text.charAt(at + 1)) < 0
        && !text.startsWith("\\\\\\n", at - 3);
  }

  /** Where the next line starts. */
  int next() {
    return end - start == LONGEST ? start + LONGEST / 2 : end + 1;
  }

  /** Whether it is empty, or only the fence of a block of code. */
  boolean isBlank() {
    return end - start < 16 && text.substring(start, end).strip().matches("(```\\w*+)?\\\\?");
  }

  /** Whether any word passes, in lower case. The scheme of a URL is no word. */
  boolean hasWord(Predicate<String> test) {
    for (int i = start; i < end; i++) {
      int from = i;
      while (i < end && isInWord(text.charAt(i))) {
        i++;
      }
      if (i - from > 1
          && i - from < 20
          && !text.startsWith("://", i)
          && test.test(text.substring(from, i).toLowerCase(Locale.ROOT))) {
        return true;
      }
    }
    return false;
  }

  boolean has(Pattern pattern) {
    return pattern.matcher(text).region(start, end).find();
  }

  /** Whether anything that could be a path or a variable's name passes. */
  boolean hasPath(Predicate<String> test) {
    return AROUND_PATHS
        .splitAsStream(text.substring(start, end).replace("\\\"", "\""))
        .filter(word -> word.chars().anyMatch(c -> "./_~".indexOf(c) >= 0) && !word.contains("://"))
        .anyMatch(word -> test.test(Directories.normalize(word)));
  }

  /** Each part of the line that may be a whole command: its code spans, and its tails. */
  List<Snippet> commands() {
    List<Snippet> commands = codeSpans();
    commands.addAll(tails(MOST_STARTS));
    return commands;
  }

  /** The line as steps of a script. */
  List<Snippet> steps() {
    List<Snippet> spans = codeSpans();
    return spans.isEmpty() ? tails(1) : spans;
  }

  private List<Snippet> codeSpans() {
    List<Snippet> spans = new ArrayList<>();
    int open = -1;
    for (int i = start; i < end; i++) {
      if (text.charAt(i) == '`' && open >= 0 && open < i) {
        spans.add(new Snippet(text, open, i));
        open = -1;
      } else if (text.charAt(i) == '`') {
        open = i + 1;
      }
    }
    return spans;
  }

  /** The rest of the line from each word that names a program, or up to a quote just before it. */
  private List<Snippet> tails(int most) {
    List<Snippet> tails = new ArrayList<>();
    boolean quoted = false;
    for (int i = start; i < end && tails.size() < most; i++) {
      int from = i;
      while (i < end && isInWord(text.charAt(i))) {
        i++;
      }
      char before = from == start ? ' ' : text.charAt(from - 1);
      boolean startsWord = "./$@=\\".indexOf(before) < 0 || text.startsWith("bin/", from - 4);
      if (i > from && startsWord && !quoted && startsCommand(from, i)) {
        tails.add(new Snippet(text, from, "'\"“‘".indexOf(before) < 0 ? end : closing(before, i)));
      }
      quoted ^= i < end && text.charAt(i) == '`';
    }
    return tails;
  }

  private boolean startsCommand(int from, int to) {
    String word = text.substring(from, to);
    if (ASSIGNMENT.matcher(text).region(from, end).lookingAt()) {
      return true;
    }
    // Prose starts its sentences with a capital, and no Unix program does.
    String name = word.contains("-") ? word.toLowerCase(Locale.ROOT) : word;
    return to < end
        && " |".indexOf(text.charAt(to)) >= 0
        && !PROSE.matcher(text).region(to, end).lookingAt()
        && (ALSO_START.contains(name) || Programs.isKnown(name));
  }

  private int closing(char opening, int from) {
    char quote = opening == '“' ? '”' : opening == '‘' ? '’' : opening;
    for (int i = from; i < end; i++) {
      if (text.charAt(i) == quote && text.charAt(i - 1) != '\\') {
        return i;
      }
    }
    return end;
  }

  /** The text as a shell would be given it. */
  String asCommand() {
    String command = text.substring(start, end).replace("\r", "").replace("\\\\\\n", " ");
    command = command.endsWith("\\") ? command.substring(0, command.length() - 1) : command;
    command = command.replace("\\\n>", " ");
    // In PowerShell a backslash parts folders.
    command =
        command.regionMatches(true, 0, "Invoke-", 0, 7) ? command.replace('\\', '/') : command;
    boolean inJson = command.contains("\\\"") && !command.replace("\\\"", "").contains("\"");
    command = inJson ? command.replace("\\\"", "\"") : command;
    return PLACEHOLDER.matcher(command).replaceAll("$1").replaceFirst("^\\s*[$>%] ", "");
  }

  /** A command that prose runs on from is cut at the sentence's end, or after its last address. */
  static String withoutProse(String script) {
    int lastLine = script.lastIndexOf('\n') + 1;
    Matcher sentence = SENTENCE_END.matcher(script).region(lastLine, script.length());
    String cut = sentence.find() ? script.substring(0, sentence.start()) : script;
    int end = cut.length();
    for (Matcher address = ADDRESS.matcher(cut); address.find(); ) {
      end = address.end();
    }
    int stray = Math.max(cut.indexOf('\'', end), cut.indexOf('(', end));
    char next = end < cut.length() ? cut.charAt(end) : ' ';
    boolean quoted =
        "'\"".indexOf(next) >= 0 && cut.chars().limit(end).filter(c -> c == next).count() % 2 == 1;
    return cut.length() == script.length() || stray >= 0
        ? cut.substring(0, end + (quoted ? 1 : 0))
        : cut;
  }

  private static boolean isInWord(char letter) {
    return letter < 128 && (Character.isLetterOrDigit(letter) || letter == '-' || letter == '_');
  }
}
