package dev.weir.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.policy.shell.CommandRule;
import dev.weir.policy.shell.RuleList;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Names a policy by what it decides, not by how its file is laid out. Past results carry these
 * digests, so the form that is hashed must not change.
 */
final class PolicyDigest {
  private PolicyDigest() {}

  static String of(ScopePolicy floor, Map<String, ScopePolicy> scopes) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    describe(floor, root.putObject("org"));
    ObjectNode byName = root.putObject("scopes");
    new TreeMap<>(scopes).forEach((name, scope) -> describe(scope, byName.putObject(name)));
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(root.toString().getBytes(UTF_8));
      return HexFormat.of().formatHex(hash, 0, 4);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  private static void describe(ScopePolicy policy, ObjectNode out) {
    out.put("posture", policy.posture().wireName());
    out.put("screens", policy.screens());
    out.put("holds_unscreened", policy.holdsUnscreened());
    addSorted(policy.humanSources(), out.putArray("human_sources"));
    addSorted(policy.skipSources(), out.putArray("skip_sources"));
    ArrayNode commands = out.putArray("commands");
    for (RuleList list : policy.commands()) {
      ArrayNode rules = commands.addObject().put("allowlist", list.allowlist()).putArray("rules");
      for (CommandRule rule : list.rules()) {
        rules.addArray().add(rule.pattern()).add(rule.decision().wireName()).add(rule.reason());
      }
    }
    ArrayNode egress = out.putArray("egress");
    for (EgressRules rules : policy.egress()) {
      ObjectNode hosts = egress.addObject();
      if (rules.allowed() != null) {
        addSorted(rules.allowed(), hosts.putArray("allowed"));
      }
      addSorted(rules.denied(), hosts.putArray("denied"));
    }
  }

  private static void addSorted(Set<String> names, ArrayNode out) {
    names.stream().sorted().forEach(out::add);
  }
}
