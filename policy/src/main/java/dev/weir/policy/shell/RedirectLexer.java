package dev.weir.policy.shell;

import dev.weir.policy.shell.Redirect.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts redirections, and the bodies of heredocs once their line has ended. */
final class RedirectLexer {
  private record Operator(String token, int descriptor, Kind kind) {}

  private static final List<Operator> LONGEST_FIRST =
      List.of(
          new Operator("<<<", 0, Kind.TEXT),
          new Operator("<<-", 0, Kind.TEXT),
          new Operator("&>>", 1, Kind.APPEND),
          new Operator("<<", 0, Kind.TEXT),
          new Operator("<>", 0, Kind.READ_AND_WRITE),
          new Operator("<&", 0, Kind.DUPLICATE),
          new Operator(">&", 1, Kind.DUPLICATE),
          new Operator(">>", 1, Kind.APPEND),
          new Operator(">|", 1, Kind.WRITE),
          new Operator("&>", 1, Kind.WRITE),
          new Operator("<", 0, Kind.READ),
          new Operator(">", 1, Kind.WRITE));
  private static final Pattern DESCRIPTOR = Pattern.compile("\\d{0,9}|\\{\\w+\\}");
  private static final int NAMED_DESCRIPTOR = 10;

  private final Source source;
  private final Budget budget;
  private final WordLexer words;
  private final Deque<Heredoc> pending = new ArrayDeque<>();

  RedirectLexer(Source source, Budget budget, WordLexer words) {
    this.source = source;
    this.budget = budget;
    this.words = words;
  }

  /** Takes a redirection, if one comes next. */
  @Nullable Redirect next() {
    if (!source.seesAnyOf("<>&{0123456789")) {
      return null;
    }
    int start = source.position();
    String number = source.takeWhile(c -> Character.isLetterOrDigit(c) || "{_}".indexOf(c) >= 0);
    if (source.seesAnyOf(number.isEmpty() ? "<>&" : "<>")
        && !source.atProcessSubstitution()
        && DESCRIPTOR.matcher(number).matches()) {
      for (Operator operator : LONGEST_FIRST) {
        if (source.take(operator.token())) {
          return new Redirect(descriptor(number, operator), operator.kind(), target(operator));
        }
      }
    }
    source.rewind(start);
    return null;
  }

  private static int descriptor(String number, Operator operator) {
    if (number.isEmpty()) {
      return operator.descriptor();
    }
    return number.startsWith("{") ? NAMED_DESCRIPTOR : Integer.parseInt(number);
  }

  private Supplier<Word> target(Operator operator) {
    source.skipBlanksAndComment();
    Word word = words.word();
    if (operator.kind() != Kind.TEXT || operator.token().equals("<<<")) {
      return () -> word;
    }
    Heredoc heredoc = new Heredoc(word, operator.token().equals("<<-"));
    pending.add(heredoc);
    return () -> heredoc.body;
  }

  boolean awaitsBodies() {
    return !pending.isEmpty();
  }

  void readBodies(boolean inParentheses) {
    while (awaitsBodies()) {
      Heredoc heredoc = pending.remove();
      StringBuilder body = new StringBuilder();
      while (true) {
        int start = source.position();
        String line = line(heredoc);
        if (inParentheses && line.startsWith(heredoc.delimiter + ")")) {
          source.rewind(start);
          source.skipBlanks();
          source.expect(heredoc.delimiter);
          break;
        }
        if (line.equals(heredoc.delimiter)) {
          if (source.peekRaw() == '\n') {
            source.nextRaw();
          }
          break;
        }
        body.append(line).append(source.nextRaw());
      }
      String text = body.toString();
      heredoc.body = heredoc.quoted ? Word.literal(text) : WordLexer.template(text, budget);
    }
  }

  private String line(Heredoc heredoc) {
    while (heredoc.stripsTabs && source.peekRaw() == '\t') {
      source.nextRaw();
    }
    if (heredoc.quoted) {
      return source.takeRawUntil('\n');
    }
    StringBuilder line = new StringBuilder();
    while (source.peek() != '\n' && source.peek() != Source.END) {
      char next = source.nextRaw();
      line.append(next);
      if (next == '\\') {
        line.append(source.nextRaw());
      }
    }
    return line.toString();
  }

  private static final class Heredoc {
    final String delimiter;
    final boolean quoted;
    final boolean stripsTabs;
    Word body = Word.EMPTY;

    Heredoc(Word word, boolean stripsTabs) {
      StringBuilder text = new StringBuilder();
      boolean anyQuoted = false;
      for (Word.Part part : word.parts()) {
        if (!(part instanceof Word.Text piece)) {
          throw UnknownEffectException.unparsable();
        }
        text.append(piece.text());
        anyQuoted |= piece.quoted();
      }
      this.delimiter = text.toString();
      this.quoted = anyQuoted;
      this.stripsTabs = stripsTabs;
    }
  }
}
