package dev.weir.policy;

import static java.util.Objects.requireNonNullElse;

import dev.weir.policy.shell.CommandRules;
import dev.weir.policy.shell.IdleRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds settings that have no effect because a stricter one applies. A mistake that would loosen
 * the policy is an error instead, which {@link PolicyFile} raises.
 */
final class Warnings {
  private final List<String> found = new ArrayList<>();
  private final Section org;
  private final ScopePolicy floor;

  private Warnings(Section org, ScopePolicy floor) {
    this.org = org;
    this.floor = floor;
  }

  static List<String> of(PolicyFile file, ScopePolicy floor) {
    Warnings warnings = new Warnings(file.org(), floor);
    warnings.checkAnySection(file.org());
    for (Section scope : file.scopes().values()) {
      warnings.checkPosture(scope);
      warnings.checkLoosening(scope);
      warnings.checkAnySection(scope);
    }
    return List.copyOf(warnings.found);
  }

  private void checkPosture(Section scope) {
    ScopePolicy result = ScopePolicy.of(org, floor, scope);
    if (scope.posture() != null && scope.posture().isLooserThan(floor.posture())) {
      warn(scope, "posture", "it is looser than org's " + floor.posture().wireName());
    }
    boolean strict = result.posture() == Posture.STRICT;
    if (scope.asksToScreenInStrict() && !strict) {
      warn(scope, "screen_in_strict", "the posture is " + result.posture().wireName());
    }
    if (Objects.equals(scope.screenInStrict(), false) && strict && result.screens()) {
      warn(scope, "screen_in_strict", "org keeps screening on");
    }
  }

  private void checkLoosening(Section scope) {
    if (Objects.equals(scope.holdsUnscreened(), false) && floor.holdsUnscreened()) {
      warn(scope, "on_unscreened", "it is looser than org's strict");
    }
    if (Objects.equals(scope.holdsFlagged(), false) && !floor.removesFlagged()) {
      warn(scope, "on_flagged", "it is looser than org's hold");
    }
    if (Objects.equals(scope.holdsPictures(), false) && floor.holdsPictures()) {
      warn(scope, "on_pictures", "it is looser than org's hold");
    }
    String unlisted = "org does not list it, and a scope can only narrow org's list";
    warnOfEach(scope, "human_sources", scope.humanSources(), s -> !floor.isHuman(s), unlisted);
    warnOfEach(scope, "skip_sources", scope.skipSources(), s -> !floor.skips(s), unlisted);
    CommandRules orgs = floor.commandRules();
    Exemptions own = scope.exemptions();
    warnOfEach(
        scope, "commands.packs_off", own.packsOff(), s -> !orgs.packsOff().contains(s), unlisted);
    warnOfEach(
        scope,
        "commands.disposable_paths",
        own.disposablePaths(),
        s -> !orgs.disposables().entries().contains(s),
        unlisted);
    if (Objects.equals(scope.allowlist(), false) && org.commands().allowlist()) {
      warn(scope, "commands.mode", "org's allowlist still applies");
    }
    String looser = "a scope can only tighten what org sets";
    org.destinations().idleIn(scope.destinations()).forEach(key -> warn(scope, key, looser));
    org.sandbox().idleIn(scope.sandbox()).forEach(key -> warn(scope, key, looser));
  }

  private void checkAnySection(Section section) {
    String literal = "sources are exact names, and * is no wildcard";
    warnOfEach(section, "human_sources", section.humanSources(), s -> s.contains("*"), literal);
    warnOfEach(section, "skip_sources", section.skipSources(), s -> s.contains("*"), literal);
    checkRules(section);
    for (String host : requireNonNullElse(section.egress().allowed(), Set.<String>of())) {
      String key = "egress.allowed_hosts (" + host + ")";
      if (org.egress().denialOf(host) != null || section.egress().denialOf(host) != null) {
        warn(section, key, "the host is under denied_hosts, and denial wins");
      } else if (!org.egress().allows(host)) {
        found.add(section.path() + "." + key + " has no effect beyond the hosts that org allows");
      }
    }
  }

  private void checkRules(Section section) {
    IdleRules.in(section.commands())
        .forEach((index, why) -> warn(section, "commands.rules[" + index + "]", why));
    for (int i = 0; i < section.rules().size(); i++) {
      for (int example : section.rules().get(i).idleExamples()) {
        found.add(
            "%s.commands.rules[%d] has no effect on its match[%d]: there the pattern finds only text, or part of a quoted phrase"
                .formatted(section.path(), i, example));
      }
    }
  }

  private void warnOfEach(
      Section section,
      String key,
      @Nullable List<String> sources,
      Predicate<String> isIdle,
      String why) {
    for (int i = 0; sources != null && i < sources.size(); i++) {
      if (isIdle.test(sources.get(i))) {
        warn(section, key + "[" + i + "]", why);
      }
    }
  }

  private void warn(Section section, String key, String why) {
    found.add(section.path() + "." + key + " has no effect: " + why);
  }
}
