package dev.weir.policy;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.weir.policy.destinations.Destination;
import dev.weir.policy.destinations.DestinationRules;
import dev.weir.policy.sandbox.SandboxRules;
import dev.weir.policy.shell.CommandRules;
import dev.weir.policy.shell.Disposables;
import dev.weir.policy.shell.RuleList;
import dev.weir.policy.tools.ToolRules;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The policy of one scope: the organisation's floor, tightened by the scope's own settings.
 * Immutable.
 */
public final class ScopePolicy {
  static final Set<String> ALWAYS_HUMAN = Set.of("sender", "sender:unprompted");

  private final Posture posture;
  private final boolean screens;
  private final boolean holdsUnscreened;
  private final boolean removesFlagged;
  private final boolean holdsPictures;
  private final Set<String> humanSources;
  private final Set<String> skipSources;
  private final CommandRules commands;
  private final List<EgressRules> egress;
  private final EgressRules orgEgress;
  private final ToolRules tools;
  private final DestinationRules destinations;
  private final SandboxRules sandbox;

  private ScopePolicy(
      Section org, Section scope, Set<String> human, Set<String> skipped, Set<String> disposable) {
    posture = postureOf(org, scope);
    screens = screensContent(org, scope);
    holdsUnscreened = org.asksToHoldUnscreened() || scope.asksToHoldUnscreened();
    removesFlagged =
        !requireNonNullElse(org.holdsFlagged(), true)
            && !requireNonNullElse(scope.holdsFlagged(), false);
    holdsPictures = org.asksToHoldPictures() || scope.asksToHoldPictures();
    humanSources = narrowed(human, scope.humanSources());
    skipSources = narrowed(skipped, scope.skipSources());
    // Kept apart, never merged: in one list a scope's allow could come before the floor's deny.
    List<RuleList> lists =
        Stream.of(org.commands(), scope.commands())
            .filter(list -> list.allowlist() || !list.rules().isEmpty())
            .toList();
    egress =
        Stream.of(org.egress(), scope.egress())
            .filter(rules -> !rules.equals(EgressRules.OPEN))
            .toList();
    commands =
        new CommandRules(
            lists,
            narrowed(setOf(org.exemptions().packsOff()), scope.exemptions().packsOff()),
            new Disposables(narrowed(disposable, scope.exemptions().disposablePaths())),
            egress.isEmpty() ? null : new CommandHosts(egress));
    orgEgress = org.egress();
    tools = org.tools().tightenedBy(scope.tools());
    destinations = org.destinations().tightenedBy(scope.destinations());
    sandbox = org.sandbox().narrowedBy(scope.sandbox());
  }

  /** Builds the floor, as {@code org} combined with an empty scope. */
  static ScopePolicy floor(Section org) {
    return new ScopePolicy(
        org,
        Section.empty("org"),
        setOf(org.humanSources()),
        setOf(org.skipSources()),
        setOf(org.exemptions().disposablePaths()));
  }

  private static Set<String> setOf(@Nullable List<String> names) {
    return names == null ? Set.of() : Set.copyOf(names);
  }

  /** Shares the floor's lists, so a scope costs only what its own section holds. */
  static ScopePolicy of(Section org, ScopePolicy floor, Section scope) {
    return new ScopePolicy(
        org, scope, floor.humanSources, floor.skipSources, floor.commands.disposables().entries());
  }

  private static Posture postureOf(Section org, Section scope) {
    Posture floor = requireNonNullElse(org.posture(), Posture.AUTO);
    Posture asked = requireNonNullElse(scope.posture(), floor);
    return asked.isLooserThan(floor) ? floor : asked;
  }

  /** A scope screens content whenever the floor does. */
  static boolean screensContent(Section org, Section scope) {
    Posture floor = requireNonNullElse(org.posture(), Posture.AUTO);
    Posture posture = postureOf(org, scope);
    return floor == Posture.AUTO
        || posture == Posture.AUTO
        || (posture == Posture.STRICT && screensInStrict(org, scope, floor));
  }

  /** Only {@code false} turns screening off, and a scope's counts only if the floor has it off. */
  private static boolean screensInStrict(Section org, Section scope, Posture floor) {
    if (org.screenInStrict() != null) {
      return org.asksToScreenInStrict() || scope.asksToScreenInStrict();
    }
    return floor == Posture.STRICT || requireNonNullElse(scope.screenInStrict(), true);
  }

  /** What is listed is trusted more, so a scope may drop the floor's but add none. */
  private static Set<String> narrowed(Set<String> floor, @Nullable List<String> scope) {
    return scope == null
        ? floor
        : scope.stream().filter(floor::contains).collect(toUnmodifiableSet());
  }

  public Posture posture() {
    return posture;
  }

  /** Whether content is screened at all. The posture alone does not tell. */
  public boolean screens() {
    return screens;
  }

  /** Whether content that could not be checked is {@code strict} rather than {@code unscreened}. */
  public boolean holdsUnscreened() {
    return holdsUnscreened;
  }

  /** Whether flagged passages are cut out where they can be, so that the rest may be used. */
  public boolean removesFlagged() {
    return removesFlagged;
  }

  /** Whether any picture makes its content unreadable. */
  public boolean holdsPictures() {
    return holdsPictures;
  }

  /** Whether exactly this source tag is the person whom the agent works for. */
  public boolean isHuman(String source) {
    return ALWAYS_HUMAN.contains(source) || humanSources.contains(source);
  }

  /** Whether content with exactly this source tag is left unscreened. */
  public boolean skips(String source) {
    return skipSources.contains(source);
  }

  /** The paragraph that a harness adds to its agent's system prompt. */
  public String prompt() {
    return AgentPrompt.of(this);
  }

  public ToolRules tools() {
    return tools;
  }

  public DestinationRules destinations() {
    return destinations;
  }

  public SandboxRules sandbox() {
    return sandbox;
  }

  /** Whether the policy names this destination: as trusted, or under org's allowed hosts. */
  public boolean lists(Destination destination) {
    return destinations.trusts(destination)
        || (destination.kind() == Destination.Kind.HOST
            && orgEgress.allowed() != null
            && orgEgress.allows(destination.name()));
  }

  Set<String> humanSources() {
    return humanSources;
  }

  Set<String> skipSources() {
    return skipSources;
  }

  List<RuleList> commands() {
    return commands.lists();
  }

  CommandRules commandRules() {
    return commands;
  }

  List<EgressRules> egress() {
    return egress;
  }
}
