package dev.weir.policy.shell;

import dev.weir.policy.ruling.Ruling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Applies the operators' lists. A command is judged after those that it runs, since what is only
 * data to them is only data to it too.
 */
final class OperatorRules implements Findings {
  private static final Set<String> PRINTERS = Set.of("echo", "printf");
  private static final Pattern NO_FILE = Pattern.compile("/dev/(null|stdout|stderr|tty|fd/\\d++)");

  /** Text that a rule would stop, if it turned out to be more than data. */
  private record Printed(List<String> words, Ruling ruling) {}

  private final List<RuleList> lists;

  /** For each command that is being followed, the data of those that it has run. */
  private final Deque<List<String>> innerData = new ArrayDeque<>();

  private final List<Printed> printed = new ArrayList<>();
  private Ruling ruling = Ruling.ALLOWED;

  OperatorRules(List<RuleList> lists) {
    this.lists = lists;
  }

  Ruling ruling() {
    return ruling;
  }

  @Override
  public void command(SimpleCommand call) {
    innerData.push(new ArrayList<>());
    if (!printed.isEmpty() && !call.inputs().isEmpty() && !DataWords.isOffline(call)) {
      String input = String.join("\n", call.inputs());
      printed.stream()
          .filter(one -> one.words().stream().anyMatch(input::contains))
          .forEach(one -> ruling = ruling.stricter(one.ruling()));
    }
  }

  @Override
  public void finished(SimpleCommand call) {
    List<String> data = innerData.pop();
    if (lists.isEmpty()) {
      return;
    }
    boolean prints = PRINTERS.contains(call.program());
    // A rule may be about a variable, and printing one is no mere mention.
    DataWords.of(call).stream()
        .filter(word -> !Unknowns.in(word) || (!prints && word.contains(" ")))
        .forEach(word -> data.add(call.show(word)));
    Ruling own = judge(new CommandText(call, data));
    ruling = ruling.stricter(own);
    if (prints && !data.isEmpty()) {
      Ruling ifRun = judge(new CommandText(call, List.of()));
      if (printed.size() == DataWords.MOST) {
        ruling = ruling.stricter(ifRun);
      } else if (!own.stricter(ifRun).equals(own)) {
        printed.add(new Printed(List.copyOf(data), ifRun));
      }
    }
    List<String> outer = innerData.peek();
    if (outer != null) {
      data.stream().limit(DataWords.MOST - outer.size()).forEach(outer::add);
    }
  }

  private Ruling judge(CommandText text) {
    return lists.stream().map(list -> list.judge(text)).reduce(Ruling.ALLOWED, Ruling::stricter);
  }

  /** An allowlist must allow a redirection to a file, as {@code > path}. */
  @Override
  public void write(String path, List<String> resolved, @Nullable SimpleCommand by) {
    if (!NO_FILE.matcher(path).matches()) {
      judgeEffect("> ", Directories.normalize(path));
    }
  }

  /** An allowlist must allow a variable that may change what runs, as {@code NAME=value}. */
  @Override
  public void setting(String name, String value, boolean forCommand) {
    if (!lists.isEmpty() && Settings.mayChangeWhatRuns(name, forCommand)) {
      judgeEffect(name + "=", value);
    }
  }

  private void judgeEffect(String head, String rest) {
    lists.forEach(list -> ruling = ruling.stricter(list.judgeEffect(head, rest)));
  }
}
