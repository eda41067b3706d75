package dev.weir.policy.shell;

import dev.weir.policy.shell.Word.Parameter;
import dev.weir.policy.shell.Word.Part;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Expands the words of one command, once for each value that its variables may hold. */
final class Expander {
  private static final Set<String> DEFAULTING = Set.of("-", ":-", "=", ":=");
  private static final Set<String> DECLARATIONS =
      Set.of("export", "local", "declare", "typeset", "readonly");

  private final Shell shell;
  private final Context context;
  private final Choices choices = new Choices();
  private final IdentityHashMap<Part, String> outputs = new IdentityHashMap<>(2);

  Expander(Shell shell, Context context) {
    this.shell = shell;
    this.context = context;
  }

  /** Each list of words that these may become. */
  List<List<String>> commands(List<Word> words) {
    return choices.each(() -> fields(words));
  }

  /** Each text that the word may become where it is not split, as in an assignment. */
  List<String> texts(Word word) {
    return choices.each(() -> text(word));
  }

  private List<String> fields(List<Word> words) {
    shell.budget.spend(Budget.STEP);
    Fields fields = new Fields(shell.budget);
    boolean declares = !words.isEmpty() && DECLARATIONS.contains(words.get(0).source());
    for (Word word : words) {
      if (declares && word.isAssignment()) {
        fields.add(text(word));
        fields.end();
        continue;
      }
      for (List<Part> parts : Braces.expand(word.parts(), shell.budget)) {
        parts.forEach(part -> add(part, fields, true));
        fields.end();
      }
    }
    return fields.finish();
  }

  private String text(Word word) {
    Fields fields = new Fields(shell.budget);
    shell.budget.spend(Budget.ITEM);
    word.parts().forEach(part -> add(part, fields, false));
    return String.join(" ", fields.finish());
  }

  private void add(Part part, Fields fields, boolean splits) {
    if (part instanceof Word.Text text) {
      fields.add(text.text());
    } else if (part instanceof Parameter parameter) {
      addParameter(parameter, fields, splits && !parameter.quoted());
    } else if (part instanceof Word.Substitution substitution) {
      String output = outputs.computeIfAbsent(part, unused -> substitute(substitution));
      if (output.startsWith(Unknowns.ON_PATH) && output.contains("\n")) {
        // Of several programs that are looked up, any may be the only one that is found.
        List<String> found = Arguments.prepend(output, output.lines().toList());
        output = choices.pick(substitution.source(), found);
      }
      addValue(output, fields, splits && !substitution.quoted());
    } else if (part instanceof Word.ProcessSubstitution process) {
      fields.add(outputs.computeIfAbsent(part, unused -> connect(process)));
    } else if (part instanceof Word.Arithmetic arithmetic) {
      text(arithmetic.expression());
      fields.add(shell.unknowns.of(arithmetic.source()));
    } else if (part instanceof Word.Elements elements) {
      fields.add(Variables.array(fields(elements.words())));
    }
  }

  private void addValue(String value, Fields fields, boolean splits) {
    if (splits) {
      String separators = variable("IFS");
      fields.addSplit(value, Unknowns.in(separators) ? Variables.DEFAULT_IFS : separators);
    } else {
      fields.add(value);
    }
  }

  private void addParameter(Parameter parameter, Fields fields, boolean splits) {
    List<String> values = values(parameter);
    if (usesOperand(parameter, String.join(" ", values))) {
      if (parameter.operator().endsWith("=")) {
        shell.variables.mayHold(parameter.name(), text(parameter.operand()));
      }
      for (Part part : parameter.operand().parts()) {
        if (part instanceof Word.Text text && !text.quoted()) {
          addValue(text.text(), fields, splits);
        } else {
          add(part, fields, splits);
        }
      }
      return;
    }
    // Even an operand that is not used here may be on another call, so its commands count.
    String operand = parameter.operand().parts().isEmpty() ? "" : text(parameter.operand());
    if (parameter.operator().equals(ExpansionLexer.TRANSFORM)) {
      String from = String.join(" ", values) + operand;
      String unknown = shell.unknowns.derived(parameter.source(), from);
      // An option with something trimmed off is most likely still an option.
      values =
          List.of(
              values.stream().anyMatch(value -> value.startsWith("-")) ? "-" + unknown : unknown);
    } else if (parameter.operator().endsWith("+")) {
      values = List.of("");
    }
    for (int i = 0; i < values.size(); i++) {
      if (i > 0) {
        fields.end();
      }
      addValue(values.get(i), fields, splits);
    }
  }

  private boolean usesOperand(Parameter parameter, String value) {
    String operator = parameter.operator();
    if (operator.isEmpty() || operator.equals(ExpansionLexer.TRANSFORM)) {
      return false;
    }
    boolean certain = value.replace(Unknowns.TOKEN, "").length() != 1 || !Unknowns.in(value);
    if (certain && (operator.startsWith(":") || !value.isEmpty())) {
      return value.isEmpty() != operator.endsWith("+");
    }
    return choices.pick("unset " + parameter.name(), List.of(false, true))
        != operator.endsWith("+");
  }

  private List<String> values(Parameter parameter) {
    String name = parameter.name();
    int position = Assignment.index(name);
    boolean all = name.equals("@") || name.equals("*");
    String subscript =
        parameter.subscript() == null ? all ? name : "0" : text(parameter.subscript());
    String value = variable(all || position > 0 ? Variables.ARGUMENTS : name);
    if (value.equals(Unknowns.VALUE)) {
      return List.of(fromOutside(parameter));
    }
    List<String> elements = Variables.elements(value);
    shell.budget.spend(value.length() + (long) Budget.ITEM * elements.size());
    if (subscript.equals("@") || elements.isEmpty()) {
      return elements;
    }
    if (subscript.equals("*")) {
      return List.of(String.join(" ", elements));
    }
    int index = position > 0 ? position - 1 : Assignment.index(subscript);
    if (index >= 0 && index < elements.size()) {
      return List.of(elements.get(index));
    }
    // Subscripts may be sparse or computed, so any element may be meant.
    return List.of(position > 0 ? "" : choices.pick(parameter.source(), elements));
  }

  private String fromOutside(Parameter parameter) {
    String name = parameter.name();
    if (Credentials.isVariable(name)) {
      return shell.unknowns.derived(parameter.source(), Unknowns.TOKEN);
    }
    boolean hasDefault =
        DEFAULTING.contains(parameter.operator())
            && !parameter.operand().source().isBlank()
            && Character.isLetter(name.charAt(0))
            && shell.variables.isUntouched(name);
    return hasDefault
        ? shell.unknowns.ofKind(Unknowns.OVERRIDE, parameter.source())
        : shell.unknowns.of(parameter.source());
  }

  private String variable(String name) {
    return choices.pick(name, shell.variables.get(name));
  }

  private String substitute(Word.Substitution substitution) {
    String output = shell.scripts.substitute(substitution.body(), context);
    boolean mixesLookups =
        output.contains(Unknowns.ON_PATH)
            && !output.lines().allMatch(line -> line.startsWith(Unknowns.ON_PATH));
    if (Unknowns.outputIn(output) || mixesLookups) {
      return shell.unknowns.derived(substitution.source(), output);
    }
    for (String kind : List.of(Unknowns.TEMPORARY, Unknowns.SETUP)) {
      if (output.equals(kind + "\n")) {
        return shell.unknowns.ofKind(kind, substitution.source());
      } else if (output.contains(kind)) {
        return shell.unknowns.derived(substitution.source(), output);
      }
    }
    int end = output.length();
    while (end > 0 && output.charAt(end - 1) == '\n') {
      end--;
    }
    return output.substring(0, end).replace("\0", "");
  }

  private String connect(Word.ProcessSubstitution process) {
    String written = Unknowns.OUTPUT + "\n" + Objects.requireNonNullElse(context.input(), "");
    Context inner = process.reads() ? context.reading(written) : context;
    return shell.files.pipe(shell.scripts.substitute(process.body(), inner.forked()));
  }
}
