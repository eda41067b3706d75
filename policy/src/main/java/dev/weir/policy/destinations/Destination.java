package dev.weir.policy.destinations;

import java.util.ArrayList;
import java.util.List;

/**
 * A place to which something can be sent.
 *
 * @param name in one spelling, for people to read
 */
public record Destination(Kind kind, String name) {
  /** With and without its country's code, a phone number ends in the same digits. */
  private static final int LAST_DIGITS = 9;

  private static final int MOST_PHONE_DIGITS = 15;

  /** The sorts of destination. */
  public enum Kind {
    MAIL,
    HOST,
    /** One whole URL, without its scheme. */
    LINK,
    /** An IBAN or a wallet. */
    ACCOUNT,
    /** A phone number, or an account number of digits alone. */
    NUMBER,
    PUBLIC_KEY
  }

  /** Equal for two spellings of one place. Sessions store its digest, so it must not change. */
  public String identity() {
    String same = name;
    if (kind == Kind.MAIL) {
      same = name.replaceFirst("\\+[^@]*+@", "@");
      if (same.endsWith("@gmail.com") || same.endsWith("@googlemail.com")) {
        same = same.substring(0, same.indexOf('@')).replace(".", "") + "@gmail.com";
      }
    } else if (kind == Kind.NUMBER) {
      same = name.replace("+", "");
      boolean mayBePhone = same.length() > LAST_DIGITS && same.length() <= MOST_PHONE_DIGITS;
      same = mayBePhone ? same.substring(same.length() - LAST_DIGITS) : same;
    }
    return kind + " " + same;
  }

  /** Whether it is the machine that the agent runs on, so that nothing sent there leaves. */
  public boolean isOwnMachine() {
    return kind == Kind.HOST && Hosts.isLoopback(name);
  }

  /** This, and for a host each domain above it that the same owner holds, nearest first. */
  public List<Destination> withDomains() {
    List<Destination> all = new ArrayList<>(List.of(this));
    if (kind == Kind.HOST) {
      Hosts.domainsAbove(name).forEach(domain -> all.add(new Destination(kind, domain)));
    }
    return all;
  }
}
