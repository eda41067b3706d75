package dev.weir.policy.shell;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Finds the rules of a list that do not do what they seem to. */
public final class IdleRules {
  private static final String EXCEPTION =
      "in a denylist, allow only makes an exception to later rules of the same list";

  /** How the commands that the later rules stop may begin. */
  private final NavigableSet<String> stopped = new TreeSet<>();

  private IdleRules() {}

  /** Why each such rule has no effect, by its index. */
  public static Map<Integer, String> in(RuleList list) {
    Map<Integer, String> idle = new TreeMap<>();
    List<CommandRule> rules = list.rules();
    IdleRules later = new IdleRules();
    boolean hasAllows = rules.stream().anyMatch(rule -> rule.decision() == Permission.ALLOW);
    for (int i = rules.size() - 1; hasAllows && !list.allowlist() && i >= 0; i--) {
      CommandRule rule = rules.get(i);
      if (rule.decision() != Permission.ALLOW) {
        later.stopped.addAll(commandsOf(rule));
      } else if (commandsOf(rule).stream().noneMatch(later::mayStop)) {
        idle.put(i, EXCEPTION + (later.stopped.isEmpty() ? "" : ", and none stops these commands"));
      } else if (later.stopped.contains("") && onlyBuiltInRulesStop(rule, rules, i)) {
        idle.put(i, EXCEPTION + ", and it is a built-in rule that stops this command");
      }
    }
    if (hasAllows) {
      addShadowed(rules, idle);
    }
    return idle;
  }

  /** A pattern without {@code ^} is taken to start a command if it starts with a known program. */
  private static List<String> commandsOf(CommandRule rule) {
    List<String> openings = Openings.of(rule.pattern());
    boolean anchored =
        rule.pattern().startsWith("^")
            || openings.stream().allMatch(start -> Programs.isKnown(start.split(" ", 2)[0]));
    return anchored ? openings : List.of("");
  }

  private boolean mayStop(String opening) {
    String longer = stopped.ceiling(opening);
    return (longer != null && longer.startsWith(opening))
        || IntStream.range(0, opening.length())
            .anyMatch(end -> stopped.contains(opening.substring(0, end)));
  }

  /** The rule was most likely meant to loosen a built-in one. Only nearby rules are tried. */
  private static boolean onlyBuiltInRulesStop(
      CommandRule rule, List<CommandRule> rules, int index) {
    if (rules.size() - index > 64) {
      return false;
    }
    RuleList later = new RuleList(false, rules.subList(index + 1, rules.size()));
    return Openings.of(rule.pattern()).stream()
        .allMatch(
            command -> {
              Ruling builtIn = CommandJudge.judge(command, List.of());
              return builtIn.permission() != Permission.ALLOW
                  && builtIn.equals(CommandJudge.judge(command, List.of(later)));
            });
  }

  /**
   * An allow rule is never reached after a stopping rule that is the same, or a plain start of it.
   */
  private static void addShadowed(List<CommandRule> rules, Map<Integer, String> idle) {
    Map<String, Integer> earlier = new HashMap<>();
    for (int i = 0; i < rules.size(); i++) {
      String pattern = rules.get(i).pattern().toLowerCase(Locale.ROOT);
      if (rules.get(i).decision() != Permission.ALLOW) {
        earlier.putIfAbsent(pattern, i);
        continue;
      }
      List<String> wider = new ArrayList<>(List.of(pattern));
      List<String> openings = Openings.of(pattern);
      String start = openings.size() == 1 ? openings.get(0) : "";
      for (int end = 1; !earlier.isEmpty() && end <= start.length(); end++) {
        List<String> ends = start.startsWith(" ", end) ? List.of("", "\\b", "( |$)") : List.of("");
        for (String ending : ends) {
          wider.add(start.substring(0, end) + ending);
          wider.add(pattern.startsWith("^") ? "^" + start.substring(0, end) + ending : pattern);
        }
      }
      int index = i;
      wider.stream()
          .map(earlier::get)
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(first -> idle.put(index, "rules[" + first + "] matches first"));
    }
  }
}
