package dev.weir.policy.shell;

import dev.weir.policy.shell.Grammar.Node;
import dev.weir.policy.shell.Statement.Choice;
import dev.weir.policy.shell.Statement.Loop;
import dev.weir.policy.shell.Statement.Sequence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * Turns shell text into a {@link Statement}: the lexers cut it into tokens, and tree-sitter-bash
 * applies the grammar to their {@link Outline}.
 *
 * <p>tree-sitter never sees the words, because version 0.23.3 of the grammar loses commands among
 * them without reporting an error. It takes the next line for more arguments when that starts with
 * a backslash, follows {@code ==}, or follows some pipelines of three stages; and it overlooks
 * substitutions in <code>${a#$(b)}</code> and backticks in heredocs.
 */
final class ShellParser {
  private final Outline outline;
  private final Budget budget;

  private ShellParser(Outline outline, Budget budget) {
    this.outline = outline;
    this.budget = budget;
  }

  /** A shell runs the lines before a syntax error, so the statements before one are kept. */
  static Statement parse(String text, Budget budget) {
    List<Statement> steps = new ArrayList<>();
    try {
      budget.spend(2L * text.length());
      if (text.indexOf('\0') >= 0) {
        throw UnknownEffectException.unparsable();
      }
      addAll(new OutlineLexer(new Source(text), budget, false), budget, steps);
    } catch (UnknownEffectException e) {
      steps.add(new Statement.Unreadable(e.hazard()));
    }
    return new Sequence(steps);
  }

  /** Parses the inside of a substitution, and takes its closing parenthesis. */
  static Statement parseToParenthesis(Source source, Budget budget) {
    List<Statement> steps = new ArrayList<>();
    addAll(new OutlineLexer(source, budget, true), budget, steps);
    return new Sequence(steps);
  }

  private static void addAll(OutlineLexer lexer, Budget budget, List<Statement> steps) {
    budget.spend(Budget.SCRIPT);
    while (lexer.hasNext()) {
      Outline outline = budget.deeper(lexer::next);
      budget.spendOnGrammar(outline.text());
      Node program = Grammar.parse(outline.text());
      Statement statement = new ShellParser(outline, budget).sequence(program.children());
      if (!outline.allClaimed()) {
        throw UnknownEffectException.unparsable();
      }
      steps.add(statement);
    }
  }

  private Statement sequence(List<Node> nodes) {
    List<Statement> steps = new ArrayList<>();
    for (Node node : nodes) {
      if (node.type().equals("&") && !steps.isEmpty()) {
        steps.add(new Statement.Subshell(steps.remove(steps.size() - 1), true));
      } else if (isStatement(node)) {
        steps.add(statement(node));
      }
    }
    return steps.size() == 1 ? steps.get(0) : new Sequence(steps);
  }

  private static boolean isStatement(Node node) {
    return node.type().equals("command") || !node.children().isEmpty();
  }

  private Statement statement(Node node) {
    return budget.deeper(
        () ->
            switch (node.type()) {
              case "command" -> command(node);
              case "list" -> andOr(node);
              case "pipeline" -> pipeline(node);
              case "function_definition" -> function(node);
              case "do_group" -> sequence(node.children());
              default -> outline.withRedirects(compound(node), node.end());
            });
  }

  private Statement compound(Node node) {
    return switch (node.type()) {
      case "compound_statement" -> sequence(node.children());
      case "subshell" -> new Statement.Subshell(sequence(node.children()), false);
      case "while_statement" -> new Loop(null, List.of(), sequence(node.children()));
      case "for_statement" -> forLoop(node);
      case "if_statement" -> conditional(node);
      case "case_statement" -> cases(node);
      default -> throw UnknownEffectException.unparsable();
    };
  }

  private Statement command(Node node) {
    if (node.end() - node.start() != 1) {
      throw UnknownEffectException.unparsable();
    }
    return outline.claim(node.start());
  }

  /** The operands and operators of a chain, which the tree may nest thousands deep. */
  private static List<Node> flatten(Node chain) {
    List<Node> flat = new ArrayList<>();
    Deque<Node> rest = new ArrayDeque<>(List.of(chain));
    while (!rest.isEmpty()) {
      Node node = rest.pop();
      if (node.type().equals(chain.type())) {
        for (int i = node.children().size() - 1; i >= 0; i--) {
          rest.push(node.children().get(i));
        }
      } else {
        flat.add(node);
      }
    }
    return flat;
  }

  private Statement pipeline(Node node) {
    return new Statement.Pipeline(
        flatten(node).stream().filter(ShellParser::isStatement).map(this::statement).toList());
  }

  /**
   * In {@code a && b && c}, c runs only after b has run. After {@code ||} nothing is certain to
   * have run.
   */
  private Statement andOr(Node node) {
    List<Node> chain = flatten(node);
    List<Statement> steps = new ArrayList<>(List.of(statement(chain.get(0))));
    List<Statement> run = new ArrayList<>();
    Statement last = steps.get(0);
    for (int i = 1; i < chain.size(); i += 2) {
      boolean lastSucceeded =
          chain.get(i).type().equals("&&") && (i == 1 || chain.get(i - 2).type().equals("&&"));
      if (lastSucceeded && isCd(last) && !outline.isNegated()) {
        run.add(new Statement.Entered());
      }
      last = statement(chain.get(i + 1));
      run.add(last);
      boolean continues =
          chain.get(i).type().equals("&&")
              && i + 2 < chain.size()
              && chain.get(i + 2).type().equals("&&");
      if (!continues) {
        steps.add(Statement.maybe(new Sequence(run)));
        run = new ArrayList<>();
      }
    }
    return new Sequence(steps);
  }

  private static boolean isCd(Statement statement) {
    return statement instanceof Statement.Redirected redirected
        ? isCd(redirected.body())
        : statement instanceof Statement.Simple simple
            && !simple.words().isEmpty()
            && Set.of("cd", "pushd").contains(simple.words().get(0).source());
  }

  private Statement conditional(Node node) {
    List<Node> conditions = new ArrayList<>();
    List<List<Node>> bodies = new ArrayList<>();
    List<Node> current = conditions;
    boolean hasElse = false;
    for (Node child : node.children()) {
      for (Node part : child.type().endsWith("_clause") ? child.children() : List.of(child)) {
        hasElse |= part.type().equals("else");
        switch (part.type()) {
          case "elif" -> current = conditions;
          case "then", "else" -> {
            current = new ArrayList<>();
            bodies.add(current);
          }
          default -> current.add(part);
        }
      }
    }
    if (!hasElse) {
      bodies.add(List.of());
    }
    Statement choice = new Choice(bodies.stream().map(this::sequence).toList());
    return new Sequence(List.of(sequence(conditions), choice));
  }

  /** Any of the items may run, since one can fall through to the next. */
  private Statement cases(Node node) {
    List<Statement> steps = new ArrayList<>(List.of(outline.claim(node.start())));
    for (Node item : node.children()) {
      if (item.type().equals("case_item")) {
        steps.add(Statement.maybe(sequence(item.children())));
      }
    }
    return new Sequence(steps);
  }

  private Statement forLoop(Node node) {
    if (outline.claim(node.start()) instanceof Loop header) {
      return new Loop(header.variable(), header.values(), sequence(node.children()));
    }
    throw UnknownEffectException.unparsable();
  }

  private Statement function(Node node) {
    if (outline.claim(node.start()) instanceof Statement.Definition header) {
      return new Statement.Definition(header.name(), sequence(node.children()));
    }
    throw UnknownEffectException.unparsable();
  }
}
