package dev.weir.hooks.connect;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Codex runs no hook for what its model types into a running program, so a denied command could be
 * typed into a shell. Nor is a hook told that a command gets a terminal. So Weir switches terminals
 * off in Codex's {@code config.toml}, in lines that carry a mark by which they can be undone.
 */
public final class CodexTerminals {
  private static final String TABLE = "features";
  private static final String KEY = "unified_exec_tty";
  private static final String OFF = KEY + " = false";
  private static final String MARK = " # added by weir connect";
  private static final String HEADER = "[" + TABLE + "]";

  private CodexTerminals() {}

  public static Change switchOff(Path hooksFile) {
    return Change.of(configBeside(hooksFile), CodexTerminals::added);
  }

  public static Change undo(Path hooksFile) {
    return Change.of(configBeside(hooksFile), (config, notes) -> removed(config));
  }

  public static String explanation(Path config) {
    return "No hook sees what Codex types into a terminal, so %s gets %s.%s."
        .formatted(config, TABLE, OFF);
  }

  static Path configBeside(Path hooksFile) {
    return hooksFile.resolveSibling("config.toml");
  }

  private static Document added(Document given, List<String> notes) {
    TomlDocument config = new TomlDocument(given.text());
    JsonNode chosen = config.tree().path(TABLE).path(KEY);
    if (chosen.asBoolean()) {
      notes.add(
          "You have set features."
              + KEY
              + " = true, so Codex can type any command into a running shell, and Weir will not"
              + " see it. Remove that line and connect again to stop that.");
    }
    if (!chosen.isMissingNode()) {
      return given;
    }
    String text = config.text();
    int header = config.endOfHeader(List.of(TABLE));
    String edited;
    if (header >= 0) {
      edited = withLine(text, header, OFF);
    } else if (config.hasStatement(List.of(TABLE))) {
      // A table that dotted keys have begun can have no header.
      edited = withLine(text, 0, TABLE + "." + OFF);
    } else {
      edited = appended(appended(text, HEADER), OFF);
    }
    try {
      return new TomlDocument(edited);
    } catch (ConnectException e) {
      throw new ConnectException("add " + OFF + " to its " + TABLE + ", and connect again");
    }
  }

  private static Document removed(Document config) {
    String text = withoutLine(withoutLine(config.text(), TABLE + "." + OFF), OFF);
    // The header stays if the user has put more under it.
    boolean isUsed = new TomlDocument(text).hasKeysUnder(List.of(TABLE));
    return new TomlDocument(
        isUsed ? text.replace(HEADER + MARK, HEADER) : withoutLine(text, HEADER));
  }

  private static String appended(String text, String line) {
    return withLine(text, text.length(), line);
  }

  /** A file that ends without a line break still does, so that undoing gives back every byte. */
  private static String withLine(String text, int at, String line) {
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    boolean startsLine = at == 0 || text.charAt(at - 1) == '\n';
    String added = startsLine ? line + MARK + newline : newline + line + MARK;
    return text.substring(0, at) + added + text.substring(at);
  }

  private static String withoutLine(String text, String line) {
    String marked = "[ \\t]*+" + Pattern.quote(line + MARK) + "[ \\t]*+";
    return text.replaceFirst("(?m)^" + marked + "\\r?\\n|(?:\\A|\\r?\\n)" + marked + "\\z", "");
  }
}
