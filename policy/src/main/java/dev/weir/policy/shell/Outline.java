package dev.weir.policy.shell;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A statement's keywords and operators, with an {@code x} in place of each simple command. What was
 * cut out is kept by its offset, and every piece must be claimed by a node of the syntax tree.
 */
final class Outline {
  private static final Set<String> OPENERS =
      Set.of("if", "while", "until", "{", "(", "for x ;", "case x in");

  private final Budget budget;
  private final StringBuilder text = new StringBuilder();
  private final Map<Integer, Statement> piecesByStart = new HashMap<>();
  private final Map<Integer, List<Redirect>> redirectsByEnd = new HashMap<>();
  private boolean afterCommand;
  private boolean afterTerminator;
  private boolean negated;
  private int depth;

  Outline(Budget budget) {
    this.budget = budget;
  }

  String text() {
    return text.toString();
  }

  void command(Statement command) {
    start("x", command);
    afterCommand = true;
  }

  /** Adds the head of a compound command, such as {@code for x}, and what it stands for. */
  void start(String tokens, Statement piece) {
    if (afterCommand) {
      throw UnknownEffectException.unparsable();
    }
    piecesByStart.put(text.length(), piece);
    operator(tokens);
  }

  void operator(String token) {
    budget.spend(Budget.STEP);
    depth += OPENERS.contains(token) ? 1 : 0;
    afterTerminator = token.equals(";") || token.equals("&");
    text.append(token).append(' ');
    afterCommand = false;
  }

  void negate() {
    negated = true;
  }

  /** Whether a {@code !} stands anywhere, so that {@code &&} may not mean success. */
  boolean isNegated() {
    return negated;
  }

  void endLine() {
    if (afterCommand) {
      operator(";");
    }
  }

  /** Adds the token that ends a compound command, and the redirections that follow it. */
  void close(String token, List<Redirect> redirects) {
    endLine();
    if (!redirects.isEmpty()) {
      redirectsByEnd.put(text.length() + token.length(), redirects);
    }
    operator(token);
    afterCommand = true;
    depth--;
  }

  boolean isComplete() {
    return afterTerminator && depth <= 0;
  }

  Statement claim(int start) {
    Statement piece = piecesByStart.remove(start);
    if (piece == null) {
      throw UnknownEffectException.unparsable();
    }
    return piece;
  }

  Statement withRedirects(Statement compound, int end) {
    List<Redirect> redirects = redirectsByEnd.remove(end);
    return redirects == null ? compound : new Statement.Redirected(compound, redirects);
  }

  boolean allClaimed() {
    return piecesByStart.isEmpty() && redirectsByEnd.isEmpty();
  }
}
