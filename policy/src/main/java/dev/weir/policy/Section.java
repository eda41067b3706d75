package dev.weir.policy;

import dev.weir.policy.destinations.DestinationRules;
import dev.weir.policy.sandbox.SandboxRules;
import dev.weir.policy.shell.CommandRule;
import dev.weir.policy.shell.RuleList;
import dev.weir.policy.tools.ToolRules;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@code org} section or one scope's, as written. Null means that the key is absent.
 *
 * @param path where the section is in the file, such as {@code scopes.team-a}
 */
record Section(
    String path,
    @Nullable Posture posture,
    @Nullable Boolean holdsUnscreened,
    @Nullable Boolean holdsFlagged,
    @Nullable Boolean holdsPictures,
    @Nullable Boolean screenInStrict,
    @Nullable List<String> humanSources,
    @Nullable List<String> skipSources,
    @Nullable Boolean allowlist,
    List<CommandRule> rules,
    Exemptions exemptions,
    EgressRules egress,
    ToolRules tools,
    DestinationRules destinations,
    SandboxRules sandbox) {

  Section {
    // Copied once here, so that each scope's RuleList shares the floor's rules.
    rules = List.copyOf(rules);
  }

  static Section empty(String path) {
    return new Section(
        path,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        List.of(),
        Exemptions.UNSET,
        EgressRules.OPEN,
        ToolRules.UNSET,
        DestinationRules.UNSET,
        SandboxRules.UNSET);
  }

  boolean asksToScreenInStrict() {
    return Objects.equals(screenInStrict, true);
  }

  boolean asksToHoldUnscreened() {
    return Objects.equals(holdsUnscreened, true);
  }

  boolean asksToHoldPictures() {
    return Objects.equals(holdsPictures, true);
  }

  Section removingUnlessHeld() {
    return new Section(
        path,
        posture,
        holdsUnscreened,
        Objects.equals(holdsFlagged, true),
        holdsPictures,
        screenInStrict,
        humanSources,
        skipSources,
        allowlist,
        rules,
        exemptions,
        egress,
        tools,
        destinations,
        sandbox);
  }

  RuleList commands() {
    return new RuleList(Objects.equals(allowlist, true), rules);
  }
}
