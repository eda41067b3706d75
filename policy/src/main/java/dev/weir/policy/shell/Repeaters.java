package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Wrappers that run a command for each file or line, and put that item among its words. */
final class Repeaters {
  private static final Set<String> FIND_ACTIONS = Arguments.names("-exec -execdir -ok -okdir");
  private static final Set<String> FD_ACTIONS = Arguments.names("-x -X --exec --exec-batch");
  private static final Set<String> XARGS_VALUED =
      Arguments.names(
          "-a -d -E -I -J -L -n -P -R -s -S --arg-file --delimiter --max-args --max-procs"
              + " --max-chars --process-slot-var");
  private static final Set<String> PARALLEL_VALUED =
      Arguments.names(
          "-j -P -n -N -S -a -I -d -L --jobs --max-args --sshlogin --arg-file --colsep --delay"
              + " --timeout --joblog --results --halt --retries --workdir --wd --env --tmpdir --load"
              + " --memfree --max-procs --delimiter --tagstring --sshloginfile --block --nice");

  private final Shell shell;
  private final Context context;

  Repeaters(Shell shell, Context context) {
    this.shell = shell;
    this.context = context;
  }

  String find(List<String> words) {
    String marks = marksOfSearch(words);
    StringBuilder output = new StringBuilder(Unknowns.OUTPUT + marks);
    for (int i = 0; i < words.size(); i++) {
      if (FIND_ACTIONS.contains(words.get(i))) {
        int start = ++i;
        while (i < words.size() && !endsAction(words, i)) {
          i++;
        }
        Context inner = words.get(start - 1).endsWith("dir") ? context.moved() : context;
        output.append(call(replace(words.subList(start, i), "{}", unknownItem(marks)), inner));
      }
    }
    return output.toString();
  }

  private static boolean endsAction(List<String> words, int i) {
    return words.get(i).equals(";") || (words.get(i).equals("+") && words.get(i - 1).equals("{}"));
  }

  String fd(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      if (FD_ACTIONS.contains(words.get(i))) {
        List<String> command = new ArrayList<>(Arguments.from(words, i + 1));
        if (command.stream().noneMatch(word -> word.contains("{"))) {
          command.add("{}");
        }
        return call(replace(command, "{}", unknownItem(marksOfSearch(words))), context);
      }
    }
    return Unknowns.OUTPUT + marksOfSearch(words);
  }

  /** A search for credential files, or in their folders, finds credentials. */
  private String marksOfSearch(List<String> words) {
    StringBuilder marks = new StringBuilder(Unknowns.FOUND);
    for (int i = 0; i < words.size() && !isAction(words.get(i)); i++) {
      boolean excluded = i > 1 && Set.of("!", "-not").contains(words.get(i - 2));
      marks.append(
          excluded || words.get(i).equals(".") ? "" : shell.secrets.marksOfFile(words.get(i)));
    }
    return Unknowns.marksIn(marks.toString());
  }

  private static boolean isAction(String word) {
    return FIND_ACTIONS.contains(word) || FD_ACTIONS.contains(word);
  }

  String xargs(List<String> words) {
    Arguments arguments = Arguments.leading(words, XARGS_VALUED, 0);
    List<String> command = arguments.operands().isEmpty() ? List.of("echo") : arguments.operands();
    List<String> markers = new ArrayList<>(arguments.values(Set.of("-I", "-J", "--replace")));
    if (arguments.hasAny(Set.of("-i", "--replace"))) {
      markers.add("{}");
    }
    Context inner = context.reading(null);
    if (markers.isEmpty() || markers.get(0).isEmpty()) {
      boolean whole = arguments.hasAny(Set.of("-0", "--null", "-d", "--delimiter"));
      List<String> all = new ArrayList<>(command);
      items().forEach(item -> all.addAll(whole ? List.of(item) : split(item)));
      return call(all, inner);
    }
    StringBuilder output = new StringBuilder();
    items().forEach(item -> output.append(call(replace(command, markers.get(0), item), inner)));
    return output.toString();
  }

  /** GNU parallel hands its words to a shell. With no command, each item is one. */
  String parallel(List<String> words) {
    Arguments arguments = Arguments.exactly(words, PARALLEL_VALUED, 0);
    List<String> operands = arguments.operands();
    int end = 0;
    while (end < operands.size() && !operands.get(end).startsWith(":::")) {
      end++;
    }
    boolean quotes = arguments.hasExactly(Set.of("-q", "--quote"));
    List<String> given = operands.subList(0, end);
    String command = quotes ? Scripts.quote(given) : String.join(" ", given);
    StringBuilder script = new StringBuilder();
    for (String item : end < operands.size() ? Arguments.from(operands, end + 1) : items()) {
      String template = command.contains("{}") ? command : command + " {}";
      String word = command.isEmpty() ? item : Scripts.quote(List.of(item));
      // Under -q, a marker stands inside quotes of its own.
      word = quotes && command.contains("{}") ? "'" + word + "'" : word;
      script.append(replace(List.of(template), "{}", word).get(0)).append('\n');
    }
    return shell.scripts.start(script.toString(), List.of(), context.reading(null).moved());
  }

  private String call(List<String> words, Context inner) {
    return shell.calls.callWrapped(words, inner);
  }

  private String unknownItem(String from) {
    return shell.unknowns.derived("{}", from);
  }

  /** The lines on standard input. */
  private List<String> items() {
    String input = context.input();
    if (input == null || input.isBlank() || Unknowns.outputIn(input)) {
      return List.of(unknownItem(Objects.requireNonNullElse(input, "")));
    }
    return input.replace('\0', '\n').lines().toList();
  }

  /** Splits at blanks outside quotes, as xargs does. */
  private List<String> split(String line) {
    Fields fields = new Fields(shell.budget);
    char quote = 0;
    for (int i = 0; i < line.length(); i++) {
      char next = line.charAt(i);
      if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
        quote = quote == 0 ? next : 0;
      } else if (quote == 0 && (next == ' ' || next == '\t')) {
        fields.end();
      } else {
        boolean escapes = quote == 0 && next == '\\' && i + 1 < line.length();
        fields.add(String.valueOf(escapes ? line.charAt(++i) : next));
      }
    }
    return fields.finish();
  }

  private List<String> replace(List<String> words, String marker, String item) {
    List<String> replaced = new ArrayList<>();
    for (String word : words) {
      long hits = word.chars().filter(c -> c == marker.charAt(0)).count();
      shell.budget.spend(Budget.ITEM + word.length() + hits * (item.length() + marker.length()));
      replaced.add(word.replace(marker, item));
    }
    return replaced;
  }
}
