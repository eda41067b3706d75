package dev.weir.policy.tools;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import dev.weir.yaml.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A section's {@code tools}, or the organisation's with a scope's laid over them. Immutable. */
public final class ToolRules {
  public static final ToolRules UNSET = new ToolRules(List.of(), List.of(), List.of());

  /** After the patterns come the names that coding agents give their own readers. */
  private static final ToolNames USUAL_READ_ONLY =
      ToolNames.of(
          List.of(
              "get_*",
              "list_*",
              "read_*",
              "search_*",
              "Read",
              "Grep",
              "Glob",
              "LS",
              "grep_search",
              "view_image",
              "WebSearch",
              "web_search",
              "google_web_search"));

  /** Coding agents' tools for local files, plans and helpers. A link in a file sends nothing. */
  private static final ToolNames USUAL_LOCAL =
      ToolNames.of(
          List.of(
              "Grep",
              "Glob",
              "grep_search",
              "search_file_content",
              "Write",
              "Edit",
              "MultiEdit",
              "NotebookEdit",
              "apply_patch",
              "write_file",
              "edit_file",
              "replace",
              "str_replace_*",
              "Task",
              "Agent",
              "TaskCreate",
              "TaskUpdate",
              "TodoWrite",
              "write_todos",
              "update_plan",
              "ExitPlanMode",
              "AskUserQuestion"));

  private record Rule(ToolNames name, Permission decision, String reason) {}

  /** One owner's rules, in which the first match wins. */
  private record RuleList(boolean allowlist, List<Rule> rules) {
    Ruling judge(String tool) {
      for (Rule rule : rules) {
        if (rule.name.covers(tool)) {
          return rule.decision == Permission.ALLOW
              ? Ruling.ALLOWED
              : new Ruling(rule.decision, rule.reason, tool);
        }
      }
      return allowlist ? new Ruling(Permission.DENY, "not in the allowlist", tool) : Ruling.ALLOWED;
    }
  }

  // Each has one member for each section that sets it, and all of them must agree.
  private final List<RuleList> lists;
  private final List<ToolNames> readOnly;
  private final List<ToolNames> local;

  private ToolRules(List<RuleList> lists, List<ToolNames> readOnly, List<ToolNames> local) {
    this.lists = lists;
    this.readOnly = readOnly;
    this.local = local;
  }

  public static ToolRules read(Entry section) {
    section.withOnly("mode", "rules", "read_only", "local");
    Entry mode = section.get("mode").requireValue("give it one, or remove the key");
    boolean allowlist =
        !mode.isAbsent()
            && mode.oneOf(List.of("denylist", "allowlist"), name -> name).equals("allowlist");
    List<Rule> rules = section.get("rules").list(ToolRules::rule);
    List<RuleList> lists =
        allowlist || !rules.isEmpty() ? List.of(new RuleList(allowlist, rules)) : List.of();
    List<ToolNames> readOnly = names(section.get("read_only"));
    List<ToolNames> local = names(section.get("local"));
    boolean setsNothing = lists.isEmpty() && readOnly.isEmpty() && local.isEmpty();
    return setsNothing ? UNSET : new ToolRules(lists, readOnly, local);
  }

  /** These rules of the organisation. A scope can add rules, and narrow the lists of names. */
  public ToolRules tightenedBy(ToolRules scope) {
    if (scope.equals(UNSET)) {
      return this;
    }
    return new ToolRules(
        both(lists, scope.lists),
        both(orUsual(readOnly, USUAL_READ_ONLY), scope.readOnly),
        both(orUsual(local, USUAL_LOCAL), scope.local));
  }

  /** Whether the tool changes nothing, and sends nothing but its question. */
  public boolean isReadOnly(String tool) {
    return orUsual(readOnly, USUAL_READ_ONLY).stream().allMatch(names -> names.covers(tool));
  }

  /** Whether what the tool is given stays on the agent's machine. */
  public boolean isLocal(String tool) {
    return orUsual(local, USUAL_LOCAL).stream().allMatch(names -> names.covers(tool));
  }

  Ruling judge(String tool) {
    return lists.stream().map(list -> list.judge(tool)).reduce(Ruling.ALLOWED, Ruling::stricter);
  }

  /** All that these rules decide by, for the policy's digest. */
  public List<Object> digestForm() {
    List<Object> form = new ArrayList<>();
    for (RuleList list : lists) {
      form.add(list.allowlist);
      list.rules.forEach(rule -> form.add(List.of(rule.name.globs(), rule.decision, rule.reason)));
    }
    form.add(readOnly.stream().map(ToolNames::globs).toList());
    form.add(local.stream().map(ToolNames::globs).toList());
    return form;
  }

  private static Rule rule(Entry rule) {
    rule.withOnly("name", "decision", "reason");
    return new Rule(
        ToolNames.of(List.of(rule.get("name").text().strip())),
        rule.get("decision").as(Permission.class),
        Objects.requireNonNullElse(
            rule.get("reason").ifPresent(Entry::text), "a rule names this tool"));
  }

  private static List<ToolNames> names(Entry list) {
    return list.requireValue("write [] for none, or remove the key").isAbsent()
        ? List.of()
        : List.of(ToolNames.of(list.list(name -> name.text().strip())));
  }

  private static List<ToolNames> orUsual(List<ToolNames> given, ToolNames usual) {
    return given.isEmpty() ? List.of(usual) : given;
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
