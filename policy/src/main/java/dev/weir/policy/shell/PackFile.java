package dev.weir.policy.shell;

import com.google.re2j.Pattern;
import dev.weir.yaml.Entry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** Reads one rule pack. docs/commands.md explains its keys. */
final class PackFile {
  private static final List<String> KEYS =
      List.of("reason", "command", "with", "unless", "except", "deletes", "match", "not_match");

  private PackFile() {}

  static List<PackRule> read(String name) {
    try {
      return parse(name, Table.read("packs/" + name + ".yaml"));
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException("packs/" + name + ".yaml: " + e.getMessage(), e);
    }
  }

  static List<PackRule> parse(String name, String text) {
    Map<String, Object> document = new Yaml(new SafeConstructor(new LoaderOptions())).load(text);
    Entry pack = Entry.of(document).withOnly("valued", "unless", "rules");
    Map<String, Set<String>> valued = new HashMap<>();
    for (String programs : pack.get("valued").keys()) {
      for (String program : CommandPattern.of(programs).programs()) {
        valued.put(program, options(pack.get("valued").get(programs)));
      }
    }
    return pack.get("rules").list(rule -> rule(name, rule, valued, options(pack.get("unless"))));
  }

  private static PackRule rule(
      String pack, Entry rule, Map<String, Set<String>> valued, Set<String> unlessAnywhere) {
    List<PackRule.Subject> subjects = List.of(PackRule.Subject.values());
    rule.withOnly(
        Stream.concat(KEYS.stream(), subjects.stream().map(PackRule.Subject::key))
            .toArray(String[]::new));
    List<PackRule.Subject> given =
        subjects.stream().filter(subject -> !rule.get(subject.key()).isAbsent()).toList();
    if (given.size() > 1) {
      throw rule.fault(
          "may have only one of " + given.stream().map(PackRule.Subject::key).toList());
    }
    PackRule.Subject subject = given.isEmpty() ? PackRule.Subject.LINE : given.get(0);
    if (subject.needsCommand() == rule.get("command").isAbsent()) {
      throw rule.get("command")
          .fault(subject.needsCommand() ? "is required" : "does not go with " + subject.key());
    }
    Set<String> unless = new HashSet<>(unlessAnywhere);
    unless.addAll(options(rule.get("unless")));
    return new PackRule(
        pack,
        rule.get("reason").text(),
        rule.get("command").list(command -> CommandPattern.of(command.text())),
        valued,
        rule.get("with").list(PackFile::options),
        unless,
        subject,
        rule.get(subject.key()).ifPresent(PackFile::pattern),
        rule.get("except").ifPresent(PackFile::pattern),
        !rule.get("deletes").isAbsent()
            && rule.get("deletes").oneOf(List.of("paths"), key -> key) != null,
        examples(rule.get("match")),
        examples(rule.get("not_match")));
  }

  private static Set<String> options(Entry spaced) {
    return spaced.isAbsent()
        ? Set.of()
        : Set.copyOf(List.of(spaced.text().strip().split("\\s+", -1)));
  }

  /** A long pattern may be broken into lines anywhere. */
  private static Pattern pattern(Entry entry) {
    return Pattern.compile(
        entry.text().replace("\n", ""), Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  private static List<String> examples(Entry examples) {
    if (examples.list(Entry::text).isEmpty()) {
      throw examples.fault("needs at least one example");
    }
    return examples.list(Entry::text);
  }
}
