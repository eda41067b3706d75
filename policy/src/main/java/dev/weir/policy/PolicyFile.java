package dev.weir.policy;

import dev.weir.policy.destinations.DestinationRules;
import dev.weir.policy.ruling.Permission;
import dev.weir.policy.sandbox.SandboxRules;
import dev.weir.policy.shell.CommandRule;
import dev.weir.policy.shell.RuleCompiler;
import dev.weir.policy.tools.ToolRules;
import dev.weir.yaml.Entry;
import dev.weir.yaml.YamlFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The policy file as written: every entry checked, and no scope yet laid over the floor. */
record PolicyFile(Section org, Map<String, Section> scopes) {
  static final PolicyFile EMPTY = new PolicyFile(Section.empty("org"), Map.of());

  /** No request can carry a longer scope or source. */
  private static final int MAX_NAME = 256;

  private static final String GIVE_ONE = "give it one, or remove the key";
  private static final String EMPTY_OR_ORGS = "write [] for none, or remove it to keep org's";
  private static final String NONE_OR_ORGS = "write [] to trust none, or remove it to keep org's";

  static PolicyFile read(Path file) {
    Entry root = YamlFile.at(file).withoutAliasesOrTags().root().withOnly("org", "scopes");
    RuleCompiler compiler = new RuleCompiler();
    Section org = section(root.get("org"), compiler);
    Map<String, Section> scopes = new LinkedHashMap<>();
    for (String name : root.get("scopes").keys()) {
      Entry scope = root.get("scopes").get(name);
      scopes.put(checkedName(scope, name), scope(scope, org, compiler));
    }
    PolicyFile read = new PolicyFile(org, scopes);
    // A write that failed leaves an empty file, and with it none of the organisation's rules.
    if (read.equals(EMPTY)) {
      throw root.fault("sets nothing; restore it, or write org: {posture: auto} for the defaults");
    }
    return read;
  }

  private static Section scope(Entry entry, Section org, RuleCompiler compiler) {
    Section scope = section(entry, compiler);
    if (org.humanSources() != null) {
      entry.get("human_sources").requireValue(NONE_OR_ORGS);
    }
    if (org.skipSources() != null) {
      entry.get("skip_sources").requireValue(NONE_OR_ORGS);
    }
    if (org.exemptions().packsOff() != null) {
      entry.get("commands").get("packs_off").requireValue(EMPTY_OR_ORGS);
    }
    if (org.exemptions().disposablePaths() != null) {
      entry.get("commands").get("disposable_paths").requireValue(EMPTY_OR_ORGS);
    }
    if (scope.posture() == Posture.AUTO && !ScopePolicy.screensContent(org, scope)) {
      throw entry
          .get("posture")
          .fault(
              "is auto, but org's strict holds and screens nothing; set screen_in_strict: true"
                  + " here, or remove it");
    }
    return scope;
  }

  private static Section section(Entry section, RuleCompiler compiler) {
    section.withOnly(
        "posture",
        "on_unscreened",
        "on_flagged",
        "on_pictures",
        "screen_in_strict",
        "human_sources",
        "skip_sources",
        "commands",
        "egress",
        "tools",
        "destinations",
        "sandbox");
    Entry commands =
        section.get("commands").withOnly("mode", "rules", "packs_off", "disposable_paths");
    return new Section(
        section.path(),
        section.get("posture").requireValue(GIVE_ONE).ifPresent(entry -> entry.as(Posture.class)),
        section
            .get("on_unscreened")
            .requireValue(GIVE_ONE)
            .ifPresent(entry -> isTighter(entry, "notice", "strict")),
        section
            .get("on_flagged")
            .requireValue(GIVE_ONE)
            .ifPresent(entry -> isTighter(entry, "remove", "hold")),
        section
            .get("on_pictures")
            .requireValue(GIVE_ONE)
            .ifPresent(entry -> isTighter(entry, "list", "hold")),
        section.get("screen_in_strict").ifPresent(entry -> entry.as(Boolean.class)),
        section.get("human_sources").ifPresent(PolicyFile::sources),
        section.get("skip_sources").ifPresent(PolicyFile::sources),
        commands
            .get("mode")
            .requireValue(GIVE_ONE)
            .ifPresent(entry -> isTighter(entry, "denylist", "allowlist")),
        commands.get("rules").list(rule -> rule(rule, compiler)),
        Exemptions.read(commands),
        egress(section.get("egress")),
        ToolRules.read(section.get("tools")),
        DestinationRules.read(section.get("destinations")),
        SandboxRules.read(section.get("sandbox")));
  }

  private static boolean isTighter(Entry choice, String looser, String tighter) {
    return choice.oneOf(List.of(looser, tighter), Function.identity()).equals(tighter);
  }

  private static List<String> sources(Entry sources) {
    return sources.list(source -> checkedName(source, source.text()));
  }

  private static String checkedName(Entry entry, String name) {
    if (name.isBlank() || name.length() > MAX_NAME) {
      throw entry.fault("must be a name of 1 to " + MAX_NAME + " characters");
    }
    return name;
  }

  private static CommandRule rule(Entry rule, RuleCompiler compiler) {
    rule.withOnly("pattern", "decision", "reason", "match", "not_match");
    String pattern = rule.get("pattern").text();
    Permission decision = rule.get("decision").as(Permission.class);
    String reason = rule.get("reason").ifPresent(Entry::text);
    List<String> match = rule.get("match").list(Entry::text);
    List<String> notMatch = rule.get("not_match").list(Entry::text);
    try {
      return compiler.compile(pattern, decision, reason, match, notMatch);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(rule.path() + "." + e.getMessage(), e);
    }
  }

  private static EgressRules egress(Entry egress) {
    Entry allowed = egress.withOnly("allowed_hosts", "denied_hosts").get("allowed_hosts");
    // Commenting out the last allowed host must not open the door to every host.
    allowed.requireValue("write [] to allow no host, or remove it to allow all");
    return new EgressRules(allowed.ifPresent(PolicyFile::hosts), hosts(egress.get("denied_hosts")));
  }

  private static Set<String> hosts(Entry hosts) {
    return new LinkedHashSet<>(hosts.list(PolicyFile::host));
  }

  private static String host(Entry host) {
    String text = host.text();
    try {
      return Host.parse(text).name();
    } catch (IllegalArgumentException e) {
      throw host.fault(String.valueOf(e.getMessage()));
    }
  }
}
