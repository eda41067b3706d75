package dev.weir.policy.destinations;

import static java.util.stream.Collectors.toCollection;

import dev.weir.policy.Host;
import dev.weir.yaml.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One section's {@code destinations}.
 *
 * @param asksIfPlanted null if the section does not say
 * @param trusted identities, and {@code @domain} for all mail there; null if it does not say
 */
public record DestinationRules(@Nullable Boolean asksIfPlanted, @Nullable Set<String> trusted) {
  public static final DestinationRules UNSET = new DestinationRules(null, null);

  public static DestinationRules read(Entry section) {
    section.withOnly("planted", "trusted");
    return new DestinationRules(
        section
            .get("planted")
            .requireValue("give it one, or remove the key")
            .ifPresent(entry -> entry.oneOf(List.of("ask", "allow"), name -> name).equals("ask")),
        section
            .get("trusted")
            .requireValue("write [] to trust none, or remove the key")
            .ifPresent(list -> new TreeSet<>(list.list(DestinationRules::identityOf))));
  }

  /** These rules of the organisation, which a scope can switch on and narrow. */
  public DestinationRules tightenedBy(DestinationRules scope) {
    Boolean asks = Objects.equals(scope.asksIfPlanted, true) ? scope.asksIfPlanted : asksIfPlanted;
    if (scope.trusted == null || trusted == null) {
      return new DestinationRules(asks, trusted);
    }
    return new DestinationRules(
        asks, scope.trusted.stream().filter(this::lists).collect(toCollection(TreeSet::new)));
  }

  /** The keys of a scope that would loosen these rules, and so have no effect. */
  public List<String> idleIn(DestinationRules scope) {
    List<String> keys = new ArrayList<>();
    if (Objects.equals(scope.asksIfPlanted, false) && asks()) {
      keys.add("destinations.planted");
    }
    if (scope.trusted != null && !scope.trusted.stream().allMatch(this::lists)) {
      keys.add("destinations.trusted (what org does not list)");
    }
    return keys;
  }

  /** Whether an action asks before it sends to what only outside prose named. */
  public boolean asks() {
    return !Objects.equals(asksIfPlanted, false);
  }

  /** A listed host covers its subdomains, but not mail to them. */
  public boolean trusts(Destination destination) {
    return lists(destination.identity());
  }

  private boolean lists(String identity) {
    if (trusted == null) {
      return false;
    }
    if (trusted.contains(identity)) {
      return true;
    }
    if (identity.startsWith("MAIL ")) {
      return trusted.contains(identity.substring(identity.lastIndexOf('@')));
    }
    int dot = identity.indexOf('.');
    return identity.startsWith("HOST ") && dot > 0 && lists("HOST " + identity.substring(dot + 1));
  }

  private static String identityOf(Entry entry) {
    String text = entry.text().strip();
    List<Mention> whole = Mentions.whole(text);
    if (!whole.isEmpty() && whole.get(0).kind() != Destination.Kind.HOST) {
      return whole.get(0).destination().identity();
    }
    try {
      return text.startsWith("@")
          ? "@" + Host.parse(text.substring(1)).name()
          : new Destination(Destination.Kind.HOST, Hosts.site(Host.parse(text).name())).identity();
    } catch (IllegalArgumentException e) {
      throw entry.fault(
          "must be a host, a mail address, \"@domain\", an account or phone number, or a public key");
    }
  }
}
