package dev.weir.policy;

import com.ibm.icu.text.IDNA;
import com.ibm.icu.util.ICUInputTooLongException;
import java.net.IDN;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A host name or IP address in the one spelling that rules compare. Nothing is looked up.
 *
 * @param name as browsers and current clients read it (UTS #46)
 * @param legacyName as IDNA2003 clients read it, Java's and Python's standard libraries among them.
 *     To those "faß.de" is "fass.de", which may have another owner.
 */
public record Host(String name, String legacyName) {
  private static final int MAX_TEXT = 1024;
  private static final String TOO_LONG = "is too long for a host name";
  private static final IDNA UTS46 =
      IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);

  /** Real hosts break these rules, and clients connect to them all the same. */
  private static final Set<IDNA.Error> TOLERATED =
      EnumSet.of(IDNA.Error.HYPHEN_3_4, IDNA.Error.LEADING_HYPHEN, IDNA.Error.TRAILING_HYPHEN);

  private static final Pattern NAME = Pattern.compile("[a-z0-9_.-]+");
  private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):[0-9]*");
  private static final Pattern IPV6 = Pattern.compile("[0-9a-fA-F.]*:[0-9a-fA-F:.]*");
  private static final Pattern NUMBER = Pattern.compile("[0-9]+|0x[0-9a-f]*");
  private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
  private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

  /**
   * Throws IllegalArgumentException with the end of a sentence, such as "is empty", that quotes
   * nothing.
   */
  public static Host parse(String text) {
    refuseIf(text.isEmpty(), "is empty");
    refuseIf(text.length() > MAX_TEXT, TOO_LONG);
    refuseIf(text.contains("/"), "is a URL, a path or an address range; give one host alone");
    refuseIf(text.contains("@"), "has a user name; give the host alone");
    refuseIf(
        text.contains("*") || text.startsWith("."),
        "has a wildcard or a leading dot; a rule for a domain covers its subdomains");
    refuseIf(
        WITH_PORT.matcher(text).matches(), "has a port; give the host alone, rules ignore ports");
    if (text.contains(":")) {
      String address = ipv6(text);
      return new Host(address, address);
    }
    String name = domainOrIpv4(text);
    return new Host(name, legacyReading(text, name));
  }

  private static String domainOrIpv4(String text) {
    IDNA.Info info = new IDNA.Info();
    String name;
    try {
      name = withoutRootDot(UTS46.nameToASCII(text, new StringBuilder(), info).toString());
    } catch (ICUInputTooLongException e) {
      throw new IllegalArgumentException(TOO_LONG, e);
    }
    refuseIf(
        !TOLERATED.containsAll(info.getErrors()) || !NAME.matcher(name).matches(),
        "is not a valid host name");
    // Clients take 127.1, 0x7f.1 and 2130706433 for addresses, and disagree on 0177.0.0.1.
    boolean endsInNumber = NUMBER.matcher(name.substring(name.lastIndexOf('.') + 1)).matches();
    refuseIf(
        endsInNumber && !IPV4.matcher(name).matches(),
        "ends in a number, but is not an IPv4 address in four decimal parts with no leading zeros");
    return name;
  }

  private static String legacyReading(String text, String name) {
    try {
      return withoutRootDot(IDN.toASCII(text, IDN.ALLOW_UNASSIGNED).toLowerCase(Locale.ROOT));
    } catch (IllegalArgumentException unreachableForOldClients) {
      return name;
    }
  }

  /** An IPv4-mapped address comes back as the IPv4 address that it reaches. */
  private static String ipv6(String text) {
    boolean bracketed = text.startsWith("[") && text.endsWith("]");
    String bare = bracketed ? text.substring(1, text.length() - 1) : text;
    refuseIf(!IPV6.matcher(bare).matches(), "is not a valid host name or IPv6 address");
    try {
      // In brackets it can only be a literal, so the JDK never asks a resolver.
      return InetAddress.getByName("[" + bare + "]").getHostAddress();
    } catch (UnknownHostException | IllegalArgumentException e) {
      throw new IllegalArgumentException("is not a valid IPv6 address", e);
    }
  }

  private static String withoutRootDot(String name) {
    return name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
  }

  private static void refuseIf(boolean wrong, String complaint) {
    if (wrong) {
      throw new IllegalArgumentException(complaint);
    }
  }
}
