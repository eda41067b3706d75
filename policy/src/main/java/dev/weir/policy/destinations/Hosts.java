package dev.weir.policy.destinations;

import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import dev.weir.policy.Host;
import dev.weir.verdicts.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Spells hosts in one way, and tells a name such as {@code example.com} from {@code os.path}. */
final class Hosts {
  private static final Set<String> RESERVED =
      Set.of(
          "example", "test", "invalid", "localhost", "local", "internal", "corp", "lan", "onion");

  private static final int MAX_NAME = 253;

  private Hosts() {}

  static String spell(String host) {
    try {
      return Host.parse(host).name();
    } catch (IllegalArgumentException e) {
      // Some client may reach it all the same, as 0x7f.1 is reached.
      return Text.head(host, MAX_NAME).toLowerCase(Locale.ROOT);
    }
  }

  /** Also without {@code www.}, which people add and drop freely. */
  static String site(String host) {
    String name = spell(host);
    return name.startsWith("www.") && name.indexOf('.', 4) > 0 ? name.substring(4) : name;
  }

  static boolean couldBeHost(String dotted) {
    String ending = dotted.substring(dotted.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return dotted.length() <= MAX_NAME
        && (RESERVED.contains(ending)
            || InetAddresses.isInetAddress(dotted)
            || (InternetDomainName.isValid("a." + ending)
                && InternetDomainName.from("a." + ending).hasRegistrySuffix()));
  }

  /** Stops below a suffix such as {@code co.uk} or {@code github.io}, which has many owners. */
  static List<String> domainsAbove(String host) {
    List<String> domains = new ArrayList<>();
    if (InetAddresses.isInetAddress(host)) {
      return domains;
    }
    for (int dot = host.indexOf('.');
        dot != host.lastIndexOf('.');
        dot = host.indexOf('.', dot + 1)) {
      String domain = host.substring(dot + 1);
      if (InternetDomainName.isValid(domain) && InternetDomainName.from(domain).isPublicSuffix()) {
        break;
      }
      domains.add(domain);
    }
    return domains;
  }
}
