package dev.weir.policy.destinations;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import dev.weir.policy.Host;
import dev.weir.verdicts.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Spells hosts in one way, and tells a name such as {@code example.com} from {@code os.path}. */
final class Hosts {
  private static final Set<String> RESERVED =
      Set.of(
          "example", "test", "invalid", "localhost", "local", "internal", "corp", "lan", "onion");

  private static final int MAX_NAME = 253;

  /** No public suffix has more. */
  private static final int MOST_SUFFIX_DOTS = 6;

  private static final Pattern SPELLED = Pattern.compile("[a-z0-9_.-]{1,253}+(?<=\\.[a-z]{2,24})");
  private static final String PART = "(?:0x\\p{XDigit}{1,8}|0[0-7]{0,11}|[1-9]\\d{0,9})";
  private static final Pattern NUMERIC = Pattern.compile(PART + "(?:\\." + PART + "){0,3}");

  /** Only the names by which manuals tell their readers to try something out. */
  private static final Pattern LOOPBACK =
      Pattern.compile("(?:.*\\.)?localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0|(?:0:){7}[01]");

  private Hosts() {}

  static String spell(String host) {
    if (SPELLED.matcher(host).matches()) {
      return host;
    }
    try {
      return Host.parse(host).name();
    } catch (IllegalArgumentException e) {
      // Some client may reach it all the same, as 0x7f.1 is reached.
      String name = Text.head(host, MAX_NAME).toLowerCase(Locale.ROOT);
      return NUMERIC.matcher(name).matches() ? inFourParts(name) : name;
    }
  }

  static boolean isLoopback(String spelled) {
    return LOOPBACK.matcher(spelled).matches();
  }

  /** As inet_aton reads it: the last part fills the bytes that are left. */
  private static String inFourParts(String numeric) {
    String[] parts = numeric.split("\\.", -1);
    long address = 0;
    for (int i = 0; i < parts.length; i++) {
      int bits = i < parts.length - 1 ? 8 : 32 - 8 * i;
      long part = Long.decode(parts[i]);
      if (part >> bits != 0) {
        return numeric;
      }
      address = (address << bits) | part;
    }
    return InetAddresses.fromInteger((int) address).getHostAddress();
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
      if (CharMatcher.is('.').countIn(domain) <= MOST_SUFFIX_DOTS
          && InternetDomainName.isValid(domain)
          && InternetDomainName.from(domain).isPublicSuffix()) {
        break;
      }
      domains.add(domain);
    }
    return domains;
  }
}
