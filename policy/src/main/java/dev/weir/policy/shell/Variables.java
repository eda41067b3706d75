package dev.weir.policy.shell;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The values that each variable may hold at this point of the text. An array is one string in which
 * a NUL, which no shell value can hold, precedes each element and ends the whole.
 */
final class Variables {
  /** The variable that holds the positional parameters. */
  static final String ARGUMENTS = "@";

  static final String DEFAULT_IFS = " \t\n";

  private static final List<String> UNSET = List.of(Unknowns.VALUE);
  private static final int MAX_VALUES = 8;

  private final Budget budget;
  private final Map<String, List<String>> values = new HashMap<>();

  /** For each open region, what its variables held before it changed them. */
  private final Deque<Map<String, List<String>>> undo = new ArrayDeque<>();

  Variables(Budget budget) {
    this.budget = budget;
    values.put("IFS", List.of(DEFAULT_IFS));
  }

  static String array(List<String> elements) {
    return elements.isEmpty() ? "\0" : "\0" + String.join("\0", elements) + "\0";
  }

  static List<String> elements(String value) {
    if (value.length() > 1 && value.startsWith("\0") && value.endsWith("\0")) {
      return List.of(value.substring(1, value.length() - 1).split("\0", -1));
    }
    return value.equals("\0") ? List.of() : List.of(value);
  }

  List<String> get(String name) {
    return values.getOrDefault(name, UNSET);
  }

  /** Whether nothing in the text so far could have set the variable. */
  boolean isUntouched(String name) {
    return get(name).equals(UNSET);
  }

  void set(String name, String value) {
    set(name, List.of(value));
  }

  void set(String name, List<String> possible) {
    budget.spend(Budget.STEP + (long) Budget.ITEM * possible.size());
    if (!undo.isEmpty()) {
      undo.element().putIfAbsent(name, get(name));
    }
    values.put(name, possible);
  }

  /** Adds to what the variable may hold. */
  void mayHold(String name, String value) {
    set(name, union(List.of(get(name), List.of(value))));
  }

  /** A new shell inherits only what was exported, so any variable may be empty in it. */
  void enterNewShell() {
    // Names with a dot are the shell's own state, such as its folder.
    List.copyOf(values.keySet()).stream()
        .filter(name -> !name.startsWith("."))
        .forEach(name -> mayHold(name, ""));
    set("IFS", DEFAULT_IFS);
  }

  /** Does the work and then undoes its changes, as a subshell's are lost. */
  String isolated(Supplier<String> work) {
    return region(work, new HashMap<>());
  }

  String maybe(Supplier<String> work) {
    return either(List.of(work, () -> ""));
  }

  /**
   * Follows each branch from the current values. Afterwards a variable may hold any branch's
   * result.
   */
  String either(List<Supplier<String>> branches) {
    if (branches.size() == 1) {
      return branches.get(0).get();
    }
    Map<String, List<List<String>>> outcomes = new LinkedHashMap<>();
    StringBuilder output = new StringBuilder();
    for (Supplier<String> branch : branches) {
      output.append(region(branch, outcomes));
    }
    outcomes.forEach(
        (name, possible) -> {
          if (possible.size() < branches.size()) {
            possible.add(get(name));
          }
          set(name, union(possible));
        });
    return output.toString();
  }

  /**
   * Walks a loop's body until the variables settle. Those still changing after two rounds may hold
   * anything in the third.
   */
  String repeatedly(Supplier<String> body) {
    for (int round = 1; ; round++) {
      Map<String, List<List<String>>> outcomes = new LinkedHashMap<>();
      String output = region(body, outcomes);
      boolean settled = true;
      for (Map.Entry<String, List<List<String>>> outcome : outcomes.entrySet()) {
        List<String> before = get(outcome.getKey());
        List<String> after = union(List.of(before, outcome.getValue().get(0)));
        if (!after.equals(before)) {
          settled = false;
          set(outcome.getKey(), round == 1 ? after : union(List.of(after, UNSET)));
        }
      }
      if (settled || round == 3) {
        return output;
      }
    }
  }

  private String region(Supplier<String> work, Map<String, List<List<String>>> outcomes) {
    undo.push(new LinkedHashMap<>());
    try {
      return work.get();
    } finally {
      undo.pop()
          .forEach(
              (name, before) -> {
                outcomes.computeIfAbsent(name, key -> new ArrayList<>()).add(get(name));
                values.put(name, before);
              });
    }
  }

  /**
   * Past the limit, one unknown value replaces the rest. It counts as a download if any of them
   * did.
   */
  List<String> union(List<List<String>> lists) {
    Set<String> kept = new LinkedHashSet<>();
    for (List<String> list : lists) {
      for (String value : list) {
        budget.spend(Budget.ITEM + (value.startsWith("\0") ? 4L : 1L) * value.length());
        if (kept.size() < MAX_VALUES || kept.contains(value)) {
          kept.add(value);
        } else if (Unknowns.downloadIn(value)) {
          kept.add(Unknowns.DOWNLOAD);
        } else {
          kept.add((value.startsWith("-") ? "-" : "") + Unknowns.VALUE + Unknowns.marksIn(value));
        }
      }
    }
    return List.copyOf(kept);
  }
}
