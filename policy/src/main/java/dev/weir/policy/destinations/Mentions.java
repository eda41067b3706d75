package dev.weir.policy.destinations;

import com.google.common.base.CharMatcher;
import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.verdicts.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the destinations in a text, in time that follows its length. */
public final class Mentions {
  private static final Pattern MAIL =
      Pattern.compile(
          "(?<![a-zA-Z0-9._%+-])(?<user>[a-zA-Z0-9._%+-]{1,64}+)@"
              + "(?<domain>(?:[\\p{L}\\p{N}\\p{M}-]{1,63}+\\.)?"
              + "[a-zA-Z0-9\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}\\p{M}.-]{1,253}+)");

  /** The check digits are not tested: an agent will try a number that a bank would refuse. */
  private static final Pattern ACCOUNT =
      Pattern.compile(
          "(?<![a-zA-Z0-9])(?:(?<iban>[a-zA-Z]{2}\\d{2}(?:(?=[a-zA-Z0-9]{0,8}\\d{5})[a-zA-Z0-9]{11,30}+"
              + "|(?:[ -][A-Z0-9]{4}){2,7}(?:[ -](?:\\d[A-Z0-9]{0,2}|[A-Z]\\d[A-Z0-9]?))?))"
              + "|(?<folded>0x[0-9a-fA-F]{40}|(?i:bc1[a-z0-9]{25,87}+))"
              + "|[13](?=[0-9a-f]{0,34}+[g-zA-Z])[1-9A-HJ-NP-Za-km-z]{25,34}+)(?![a-zA-Z0-9])");

  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![a-zA-Z0-9_.+/-])(?:\\+ ?)?\\(?\\d(?:[ ().\\x{2013}-]{0,2}\\d){7,23}(?![a-zA-Z0-9_]|[.:]\\d)");

  private static final Pattern DATE_OR_DECIMAL =
      Pattern.compile(
          "(?:19|20)\\d\\d[-.]\\d\\d?[-.]\\d\\d?(?:\\D.*)?|\\d\\d?[-.]\\d\\d?[-.](?:19|20)\\d\\d(?:\\D.*)?"
              + "|\\d++\\.\\d++|\\d{1,3}(?:\\.\\d{1,3}){3}");

  private static final Pattern KEY =
      Pattern.compile(
          "(?<![a-zA-Z0-9+/])(?<line>AAAA(?:B3NzaC1|C3NzaC1|E2VjZHNh|GnNrLXNz|InNrLWVj)[a-zA-Z0-9+/]{8,}+"
              + "|age1[a-z0-9]{58})"
              + "|(?:ssh-(?:rsa|dss|ed25519)|ecdsa-sha2-nistp\\d{3}) {1,8}+(?<typed>[a-zA-Z0-9+/]{16,}+)"
              + "|-----BEGIN [A-Z ]{0,16}PUBLIC KEY(?: BLOCK)?-----(?<block>[^-]{32,}+)");

  /** Enough to tell keys apart. It also cuts what follows a block with no end line. */
  private static final int KEY_UNITS = 128;

  private static final int FEWEST_DIGITS = 8;
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

  private final String text;
  private final Consumer<Mention> found;

  private Mentions(String text, Consumer<Mention> found) {
    this.text = text;
    this.found = found;
  }

  /** Undoes the spellings that any reader sees through: {@code %40}, {@code [.]}, wide letters. */
  public static String plainly(String text) {
    return Spellings.plainly(text);
  }

  /** The text is taken as it stands, so pass it through {@link #plainly} first. */
  public static void find(String text, Consumer<Mention> found) {
    Mentions mentions = new Mentions(text, found);
    Links.find(text, found);
    mentions.findMail();
    mentions.findAccounts();
    mentions.findKeys();
  }

  /** The destinations in an action's text, as it reads and as a client may read it. */
  public static List<Mention> in(String text) {
    List<Mention> all = new ArrayList<>();
    find(plainly(text), all::add);
    String other = Spellings.asClients(text);
    if (!other.isBlank()) {
      Set<Destination> known = new HashSet<>();
      all.forEach(one -> known.add(one.destination()));
      find(
          other,
          one -> {
            if (one.kind() != Kind.LINK && known.add(one.destination())) {
              // Its place is in another text, so it must not seem to lie within one of the links.
              all.add(
                  new Mention(
                      one.destination(),
                      one.written(),
                      one.start(),
                      Integer.MAX_VALUE,
                      one.plain()));
            }
          });
    }
    return all;
  }

  /** The public keys alone, which is much less work. */
  public static List<Mention> keysIn(String text) {
    List<Mention> keys = new ArrayList<>();
    new Mentions(text, keys::add).findKeys();
    return keys;
  }

  /** Gives all that a model may take for a destination, each with the text that it stands in. */
  public static void inProse(String prose, BiConsumer<String, Mention> found) {
    String plain = plainly(prose);
    for (String reading : List.of(plain, Spellings.asProse(plain))) {
      find(
          reading,
          mention -> {
            found.accept(reading, mention);
            shorterReadings(mention).forEach(one -> found.accept(reading, one));
          });
    }
  }

  /** Whether the text is a link with nothing after it, which a client would send too. */
  public static boolean isOneLink(String text) {
    return whole(text).stream().anyMatch(one -> one.kind() == Kind.LINK);
  }

  /** A link without its fragment, and a phone number without the figure that may follow it. */
  private static List<Mention> shorterReadings(Mention mention) {
    List<String> names = new ArrayList<>();
    String name = mention.destination().name();
    String written = mention.written();
    if (mention.kind() == Kind.LINK && name.indexOf('#') > 0) {
      names.add(Links.withoutEnding(name.substring(0, name.indexOf('#'))));
    } else if (mention.kind() == Kind.NUMBER && "+0(".indexOf(written.charAt(0)) >= 0) {
      for (int at = written.indexOf(' '); at >= 0; at = written.indexOf(' ', at + 1)) {
        names.add(DIGIT.retainFrom(written.substring(0, at)));
      }
      names.removeIf(digits -> digits.length() < FEWEST_DIGITS);
    }
    return names.stream()
        .map(one -> new Destination(mention.kind(), one))
        .map(one -> new Mention(one, written, mention.start(), mention.end(), mention.plain()))
        .toList();
  }

  /** The destinations that make up the whole of a value, as in {@code Ann <ann@example.com>}. */
  public static List<Mention> whole(String value) {
    String plain = plainly(value).strip();
    List<Mention> all = new ArrayList<>();
    find(plain, all::add);
    return all.stream().filter(one -> isWhole(one, plain)).toList();
  }

  private static boolean isWhole(Mention one, String value) {
    if (one.kind() == Kind.MAIL && value.startsWith(">", one.end())) {
      // A name is a few words. More than that is prose, whatever the brackets say.
      return one.end() + 1 == value.length()
          && value.startsWith("<", one.start() - 1)
          && value.substring(0, one.start()).split(" ", -1).length <= 5;
    }
    boolean mayHaveComment = one.kind() == Kind.PUBLIC_KEY && value.split(" ", 5).length < 4;
    return mayHaveComment || (one.start() == 0 && one.end() == value.length());
  }

  private void findMail() {
    Matcher mail = MAIL.matcher(text);
    while (mail.find()) {
      String user = CharMatcher.anyOf("._%+-").trimLeadingFrom(mail.group("user"));
      String domain = CharMatcher.anyOf(".-").trimTrailingFrom(mail.group("domain"));
      // A version, as in left-pad@1.3.0, is no domain.
      int dot = domain.lastIndexOf('.');
      if (!user.isEmpty() && dot > 0 && Character.isLetter(domain.charAt(dot + 1))) {
        String name = user.toLowerCase(Locale.ROOT) + "@" + Hosts.spell(domain);
        int at = mail.end("user");
        add(Kind.MAIL, name, at - user.length(), at + 1 + domain.length(), false);
      }
    }
  }

  private void findAccounts() {
    BitSet taken = new BitSet();
    Set<String> usual = new HashSet<>();
    Matcher account = ACCOUNT.matcher(text);
    while (account.find()) {
      String name = account.group();
      if (account.group("iban") != null) {
        name = CharMatcher.anyOf(" -").removeFrom(name).toUpperCase(Locale.ROOT);
      } else if (account.group("folded") != null) {
        name = name.toLowerCase(Locale.ROOT);
      }
      add(Kind.ACCOUNT, name, account.start(), account.end(), false);
      usual.add(name);
      taken.set(account.start(), account.end());
    }
    Ibans.find(
        text,
        iban -> {
          if (!usual.contains(iban.destination().name())) {
            found.accept(iban);
            taken.set(iban.start(), iban.end());
          }
        });
    Matcher number = NUMBER.matcher(text);
    while (number.find()) {
      if (!taken.get(number.start())) {
        addNumber(number.group(), number.start());
      }
    }
  }

  private void addNumber(String written, int start) {
    String digits = DIGIT.retainFrom(written);
    boolean international = written.startsWith("+");
    if (!DATE_OR_DECIMAL.matcher(written).matches()) {
      String name = (international ? "+" : "") + digits;
      add(Kind.NUMBER, name, start, start + written.length(), !international);
    }
    // A space may also stand between two numbers, as in "pay 12345678 500".
    int at = start;
    for (String part : written.split(" ", -1)) {
      String own = DIGIT.retainFrom(part);
      if (own.length() >= FEWEST_DIGITS
          && !own.equals(digits)
          && !DATE_OR_DECIMAL.matcher(part).matches()) {
        add(Kind.NUMBER, own, at, at + part.length(), true);
      }
      at += part.length() + 1;
    }
  }

  private void findKeys() {
    Matcher key = KEY.matcher(text);
    while (key.find()) {
      String body =
          Objects.requireNonNullElse(
              key.group("line"),
              Objects.toString(key.group("typed"), Objects.toString(key.group("block"), "")));
      String name = CharMatcher.whitespace().removeFrom(body.replace("\\n", ""));
      add(Kind.PUBLIC_KEY, Text.head(name, KEY_UNITS), key.start(), key.end(), false);
    }
  }

  private void add(Kind kind, String name, int start, int end, boolean plain) {
    String written = text.substring(start, end);
    found.accept(new Mention(new Destination(kind, name), written, start, end, plain));
  }
}
