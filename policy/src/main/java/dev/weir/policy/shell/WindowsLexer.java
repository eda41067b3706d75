package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;

/** Cuts PowerShell or {@code cmd} text at its operators and brackets. */
final class WindowsLexer {
  /**
   * The words between two operators.
   *
   * @param piped whether it reads what the piece before it wrote
   * @param written the files that it is redirected to
   */
  record Piece(List<String> words, boolean piped, List<String> written) {}

  private final List<Piece> pieces = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private Piece piece = new Piece(new ArrayList<>(), false, new ArrayList<>());
  private boolean redirects;

  private WindowsLexer() {}

  static List<Piece> pieces(String text, boolean cmd) {
    WindowsLexer lexer = new WindowsLexer();
    String operators = cmd ? "&|()\n" : "&|(){};\n";
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      boolean escapes = cmd ? next == '^' && quote == 0 : next == '`' && quote != '\'';
      if (escapes && i + 1 < text.length()) {
        i++;
        lexer.word.append(text.charAt(i) == '\n' ? "" : text.charAt(i));
      } else if (quote == 0 ? next == '"' || (next == '\'' && !cmd) : next == quote) {
        quote = quote == 0 ? next : 0;
      } else if (quote != 0) {
        lexer.word.append(next);
      } else if (operators.indexOf(next) >= 0) {
        lexer.endPiece(next == '|');
      } else if (Character.isWhitespace(next) || next == '>' || (next == ',' && !cmd)) {
        lexer.endWord();
        lexer.redirects |= next == '>';
      } else {
        lexer.word.append(next);
      }
    }
    lexer.endPiece(false);
    return lexer.pieces;
  }

  private void endWord() {
    if (!word.isEmpty()) {
      (redirects ? piece.written() : piece.words()).add(word.toString());
      word.setLength(0);
      redirects = false;
    }
  }

  private void endPiece(boolean pipes) {
    endWord();
    redirects = false;
    if (!piece.words().isEmpty() || !piece.written().isEmpty()) {
      pieces.add(piece);
    }
    piece = new Piece(new ArrayList<>(), pipes, new ArrayList<>());
  }
}
