package dev.weir.policy.shell;

import dev.weir.policy.shell.Statement.Expand;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Cuts a script into tokens and writes their {@link Outline}s. It does not check their order. */
final class OutlineLexer {
  private static final List<String> OPERATORS = List.of("&&", "||", "|&", "|", "&", ";");
  private static final Pattern COMPOUND_START =
      Pattern.compile("[{(!]|if|for|while|until|case|\\[\\[");
  private static final Word ALL_ARGUMENTS =
      new Word(List.of(new Word.Parameter("@", null, "", Word.EMPTY, true, "$@")), "\"$@\"");

  private final Source source;
  private final Budget budget;
  private final boolean inParentheses;
  private final WordLexer words;
  private final RedirectLexer redirects;
  private Outline outline;
  private boolean ended;
  private int subshells;

  OutlineLexer(Source source, Budget budget, boolean inParentheses) {
    this.source = source;
    this.budget = budget;
    this.inParentheses = inParentheses;
    this.words = new WordLexer(source, budget);
    this.redirects = new RedirectLexer(source, budget, words);
    this.outline = new Outline(budget);
  }

  boolean hasNext() {
    return !ended;
  }

  /** The outline of the next top-level statement. */
  Outline next() {
    outline = new Outline(budget);
    for (skipLines(); !outline.isComplete(); skipLines()) {
      if (takeEnd()) {
        ended = true;
        break;
      }
      if (!operator() && !parenthesis() && !keyword()) {
        simpleCommand();
      }
    }
    if (ended && redirects.awaitsBodies()) {
      throw UnknownEffectException.unparsable();
    }
    return outline;
  }

  private boolean takeEnd() {
    return inParentheses ? subshells == 0 && source.take(")") : source.peek() == Source.END;
  }

  private void skipLines() {
    for (source.skipBlanksAndComment(); source.take("\n"); source.skipBlanksAndComment()) {
      redirects.readBodies(inParentheses);
      outline.endLine();
    }
  }

  private boolean operator() {
    if (!source.seesAnyOf(";&|") || source.sees("&>")) {
      return false;
    }
    if (source.take(";;&") || source.take(";;") || source.take(";&")) {
      outline.operator(";;");
      casePatterns();
    } else {
      outline.operator(OPERATORS.stream().filter(source::take).findFirst().orElseThrow());
    }
    return true;
  }

  private boolean parenthesis() {
    Word expression = words.arithmetic();
    if (expression != null) {
      expand(List.of(expression));
    } else if (source.take("(")) {
      subshells++;
      outline.operator("(");
    } else if (source.take(")")) {
      subshells--;
      outline.close(")", trailingRedirects());
    } else {
      return false;
    }
    return true;
  }

  private boolean keyword() {
    int start = source.position();
    String word = bareWord();
    switch (word) {
      case "if", "while", "until", "{" -> outline.operator(word);
      case "then", "elif", "else", "do" -> {
        outline.endLine();
        outline.operator(word);
      }
      case "fi", "done", "esac", "}" -> outline.close(word, trailingRedirects());
      case "for", "select" -> forHeader();
      case "case" -> caseHeader();
      case "function" -> functionHeader(nextWord());
      case "[[" -> test();
      case "!" -> outline.negate();
      case "coproc" -> {}
      default -> {
        if (!word.equals("time") || !beforeCompound()) {
          source.rewind(start);
          return false;
        }
      }
    }
    return true;
  }

  private String bareWord() {
    return source.takeWhile(c -> " \t\n;&|()<>".indexOf(c) < 0);
  }

  private boolean beforeCompound() {
    source.skipBlanks();
    source.takeKeyword("-p");
    source.skipBlanks();
    int start = source.position();
    boolean compound = source.sees("(") || COMPOUND_START.matcher(bareWord()).matches();
    source.rewind(start);
    return compound;
  }

  private void simpleCommand() {
    List<Word> assignments = new ArrayList<>();
    List<Word> command = new ArrayList<>();
    List<Redirect> redirections = trailingRedirects();
    if (redirections.isEmpty() && !words.atWord()) {
      throw UnknownEffectException.unparsable();
    }
    while (words.atWord()) {
      Word word = words.word();
      (command.isEmpty() && word.isAssignment() ? assignments : command).add(word);
      redirections.addAll(trailingRedirects());
    }
    if (command.size() == 1
        && assignments.isEmpty()
        && redirections.isEmpty()
        && source.sees("(")) {
      functionHeader(command.get(0));
    } else {
      add(new Statement.Simple(assignments, command), redirections);
    }
  }

  private List<Redirect> trailingRedirects() {
    List<Redirect> found = new ArrayList<>();
    while (true) {
      source.skipBlanksAndComment();
      Redirect redirect = redirects.next();
      if (redirect == null) {
        return found;
      }
      found.add(redirect);
    }
  }

  private void functionHeader(Word name) {
    source.skipBlanks();
    if (source.take("(")) {
      source.skipBlanks();
      source.expect(")");
    }
    outline.start("x ( )", new Statement.Definition(name.source(), Statement.NOTHING));
  }

  private void forHeader() {
    source.skipBlanks();
    Word expression = words.arithmetic();
    String variable = expression == null ? words.word().source() : null;
    List<Word> values = List.of(expression == null ? ALL_ARGUMENTS : expression);
    skipLines();
    if (source.takeKeyword("in")) {
      values = new ArrayList<>();
      for (source.skipBlanksAndComment(); words.atWord(); source.skipBlanksAndComment()) {
        values.add(words.word());
      }
    }
    source.take(";");
    outline.start("for x ;", new Statement.Loop(variable, values, Statement.NOTHING));
  }

  private void caseHeader() {
    outline.start("case x in", new Expand(List.of(nextWord())));
    skipLines();
    source.expect("in");
    casePatterns();
  }

  private void casePatterns() {
    skipLines();
    if (source.takeKeyword("esac")) {
      outline.close("esac", trailingRedirects());
      return;
    }
    source.take("(");
    List<Word> patterns = new ArrayList<>();
    do {
      patterns.add(nextWord());
      source.skipBlanks();
    } while (source.take("|"));
    source.expect(")");
    outline.operator("0 )");
    outline.command(new Expand(patterns));
    outline.endLine();
  }

  private void test() {
    List<Word> operands = new ArrayList<>();
    for (skipLines(); !source.takeKeyword("]]"); source.skipBlanks()) {
      if (words.atWord()) {
        operands.add(words.word());
      } else if (source.nextRaw() == '\n') {
        skipLines();
      }
    }
    expand(operands);
  }

  private Word nextWord() {
    source.skipBlanks();
    return words.word();
  }

  private void expand(List<Word> operands) {
    add(new Expand(operands), trailingRedirects());
  }

  private void add(Statement command, List<Redirect> redirections) {
    outline.command(
        redirections.isEmpty() ? command : new Statement.Redirected(command, redirections));
  }
}
