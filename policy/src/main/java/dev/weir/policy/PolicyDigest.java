package dev.weir.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weir.policy.destinations.DestinationRules;
import dev.weir.policy.shell.CommandRule;
import dev.weir.policy.shell.CommandRules;
import dev.weir.policy.shell.RuleList;
import dev.weir.verdicts.Text;
import dev.weir.verdicts.Wire;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Names a policy by what it decides, not by how its file is laid out. Past results carry these
 * digests, so the form that is hashed must not change.
 *
 * <p>That form is JSON, and repeats the floor in every scope. Where the repeats would pass 16 Mi
 * characters, each scope gives only what it adds to the floor, so the work follows the file's size.
 */
final class PolicyDigest {
  private static final long MAX_REPEATED = 16 << 20;
  private static final ScopePolicy NO_LISTS = ScopePolicy.floor(Section.empty("org"));

  private PolicyDigest() {}

  static String of(ScopePolicy floor, Map<String, ScopePolicy> scopes) {
    String org = describe(floor, NO_LISTS);
    ScopePolicy leftOut = (long) org.length() * scopes.size() > MAX_REPEATED ? floor : NO_LISTS;
    MessageDigest hash = Text.newSha256();
    hash.update(("{\"org\":" + org + ",\"scopes\":{").getBytes(UTF_8));
    String comma = "";
    for (Map.Entry<String, ScopePolicy> scope : new TreeMap<>(scopes).entrySet()) {
      String member = new TextNode(scope.getKey()) + ":" + describe(scope.getValue(), leftOut);
      hash.update((comma + member).getBytes(UTF_8));
      comma = ",";
    }
    return HexFormat.of().formatHex(hash.digest("}}".getBytes(UTF_8)), 0, 4);
  }

  /** The policy as JSON, without the lists that it shares with {@code leftOut}. */
  private static String describe(ScopePolicy policy, ScopePolicy leftOut) {
    ObjectNode out = JsonNodeFactory.instance.objectNode();
    out.put("posture", policy.posture().wireName());
    out.put("screens", policy.screens());
    out.put("holds_unscreened", policy.holdsUnscreened());
    // Left out at their defaults, so that policies without these keys keep their digests.
    if (policy.removesFlagged()) {
      out.put("removes_flagged", true);
    }
    if (policy.holdsPictures()) {
      out.put("holds_pictures", true);
    }
    addSources(out, "human_sources", policy.humanSources(), leftOut.humanSources());
    addSources(out, "skip_sources", policy.skipSources(), leftOut.skipSources());
    ArrayNode commands = out.putArray("commands");
    for (RuleList list : after(leftOut.commands(), policy.commands())) {
      ArrayNode rules = commands.addObject().put("allowlist", list.allowlist()).putArray("rules");
      for (CommandRule rule : list.rules()) {
        rules.addArray().add(rule.pattern()).add(rule.decision().wireName()).add(rule.reason());
      }
    }
    ArrayNode egress = out.putArray("egress");
    for (EgressRules rules : after(leftOut.egress(), policy.egress())) {
      ObjectNode hosts = egress.addObject();
      if (rules.allowed() != null) {
        addSorted(rules.allowed(), hosts.putArray("allowed"));
      }
      addSorted(rules.denied(), hosts.putArray("denied"));
    }
    CommandRules own = policy.commandRules();
    if (!own.packsOff().equals(leftOut.commandRules().packsOff())) {
      addSorted(own.packsOff(), out.putArray("packs_off"));
    }
    if (!own.disposables().equals(leftOut.commandRules().disposables())) {
      addSorted(own.disposables().entries(), out.putArray("disposable_paths"));
    }
    if (!policy.tools().equals(leftOut.tools())) {
      out.putPOJO("tools", policy.tools().digestForm());
    }
    if (!policy.destinations().equals(leftOut.destinations())) {
      DestinationRules rules = policy.destinations();
      out.putArray("destinations").add(rules.asks()).addPOJO(rules.trusted());
    }
    if (!policy.sandbox().equals(leftOut.sandbox())) {
      out.put(
          "sandbox", new String(Wire.encode(policy.sandbox().settings(null, List.of())), UTF_8));
    }
    return out.toString();
  }

  /** A scope's lists begin with the floor's. */
  private static <T> List<T> after(List<T> leftOut, List<T> all) {
    return all.subList(leftOut.size(), all.size());
  }

  private static void addSources(ObjectNode out, String key, Set<String> own, Set<String> leftOut) {
    if (own.isEmpty() || !own.equals(leftOut)) {
      addSorted(own, out.putArray(key));
    }
  }

  private static void addSorted(Set<String> names, ArrayNode out) {
    names.stream().sorted().forEach(out::add);
  }
}
