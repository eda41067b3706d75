package dev.weir.policy.shell;

import dev.weir.policy.ruling.Permission;
import dev.weir.policy.ruling.Ruling;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts each finding to the rules, and keeps the strictest answer. */
final class Strictest implements Findings {
  private static final Pattern UNKNOWN = Pattern.compile("[\\uE000-\\uF7FF]++");

  /** What a pack's pattern costs for each character, in the budget's units. */
  private static final int PATTERN_CHARACTER = 12;

  private final CommandRules rules;
  private final Budget budget;
  private final OperatorRules operators;
  private Ruling ruling = Ruling.ALLOWED;

  Strictest(CommandRules rules, Budget budget) {
    this.rules = rules;
    this.budget = budget;
    this.operators = new OperatorRules(rules.lists());
  }

  /** Where both ask, an operator's own reason says more than a built-in one. */
  Ruling ruling() {
    return operators.ruling().stricter(ruling);
  }

  @Override
  public void command(SimpleCommand call) {
    operators.command(call);
    ruling = ruling.stricter(BuiltInRules.judge(call, rules.disposables()));
    ask(
        Packs.about(call.program()),
        call.text(),
        call.text(),
        rule -> rule.matches(call, rules.disposables()));
    for (String statement : isAllowed() ? Sql.statements(call) : List.<String>of()) {
      ask(
          Packs.about(PackRule.Subject.SQL),
          statement,
          call.text(),
          rule -> rule.matches(statement));
    }
  }

  @Override
  public void finished(SimpleCommand call) {
    operators.finished(call);
  }

  @Override
  public void hazard(Hazard hazard, @Nullable String matched) {
    ruling = ruling.stricter(hazard.ruling(matched));
  }

  @Override
  public void contact(Endpoint endpoint, String matched) {
    CommandRules.Hosts hosts = rules.hosts();
    if (hosts == null) {
      return;
    }
    for (String host : endpoint.hosts()) {
      budget.spend(4 * Budget.STEP);
      Ruling answer = Unknowns.in(host) ? hosts.judgeUnknown(domainsOf(host)) : hosts.judge(host);
      ruling = ruling.stricter(new Ruling(answer.permission(), answer.reason(), matched));
    }
  }

  /** In {@code $name.a.example} and {@code a.example$path}, the known part is the likely domain. */
  private static List<String> domainsOf(String host) {
    String[] parts = UNKNOWN.split(host, -1);
    String last = parts[parts.length - 1];
    return List.of(parts[0], last.substring(last.indexOf('.') + 1));
  }

  @Override
  public void write(String path, List<String> resolved, @Nullable SimpleCommand by) {
    if (by == null) {
      operators.write(path, resolved, by);
    }
    String matched = by == null ? "> " + path : by.text();
    for (String place : resolved) {
      ask(Packs.about(PackRule.Subject.WRITES), place, matched, rule -> rule.matches(place));
    }
  }

  @Override
  public void setting(String name, String value, boolean forCommand) {
    operators.setting(name, value, forCommand);
  }

  @Override
  public void code(Code code, SimpleCommand call) {
    for (PackRule.Subject subject : PackRule.Subject.values()) {
      if (subject.name().equals(code.language().name())) {
        ask(
            Packs.about(subject),
            code.outline(),
            call.text(),
            rule -> rule.matches(code, call, rules.disposables()));
      }
    }
  }

  private boolean isAllowed() {
    return ruling.permission() == Permission.ALLOW;
  }

  /** A pack can only ask, so none is tried once anything has. */
  private void ask(
      List<PackRule> candidates, String text, String matched, Predicate<PackRule> matches) {
    if (isAllowed() && !candidates.isEmpty()) {
      budget.spend(Budget.STEP + (long) PATTERN_CHARACTER * text.length());
      candidates.stream()
          .filter(rule -> !rules.packsOff().contains(rule.pack()))
          .filter(matches)
          .findFirst()
          .ifPresent(
              rule -> ruling = new Ruling(Permission.REQUIRE_APPROVAL, rule.reason(), matched));
    }
  }
}
