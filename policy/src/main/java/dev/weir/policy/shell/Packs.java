package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The rule packs that come with Weir: the files that {@code packs/index.txt} names. */
public final class Packs {
  private static final List<String> NAMES =
      Table.read("packs/index.txt").lines().filter(line -> line.matches("[\\w-]+")).toList();

  private Packs() {}

  /** The names by which a policy switches packs off. */
  public static List<String> names() {
    return NAMES;
  }

  static List<PackRule> rules() {
    return Loaded.RULES;
  }

  static boolean lists(String program) {
    return Loaded.BY_PROGRAM.containsKey(program);
  }

  /** The rules that name this program. */
  static List<PackRule> about(String program) {
    return Loaded.BY_PROGRAM.getOrDefault(program, List.of());
  }

  /** The rules that name no program, and look at this subject wherever it is found. */
  static List<PackRule> about(PackRule.Subject subject) {
    return Loaded.BY_SUBJECT.getOrDefault(subject, List.of());
  }

  /** Read with the first command, so that a process which judges none pays nothing. */
  private static final class Loaded {
    static final List<PackRule> RULES =
        NAMES.stream().flatMap(name -> PackFile.read(name).stream()).toList();
    static final Map<String, List<PackRule>> BY_PROGRAM = byProgram();
    static final Map<PackRule.Subject, List<PackRule>> BY_SUBJECT =
        RULES.stream()
            .filter(rule -> rule.commands().isEmpty())
            .collect(Collectors.groupingBy(PackRule::subject));

    private static Map<String, List<PackRule>> byProgram() {
      Map<String, List<PackRule>> index = new HashMap<>();
      for (PackRule rule : RULES) {
        rule.commands().stream()
            .flatMap(command -> command.programs().stream())
            .distinct()
            .forEach(program -> index.computeIfAbsent(program, key -> new ArrayList<>()).add(rule));
      }
      return index;
    }
  }
}
