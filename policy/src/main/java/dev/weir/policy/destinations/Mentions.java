package dev.weir.policy.destinations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.verdicts.Text;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the destinations in a text, in time that follows its length. */
public final class Mentions {
  private static final Pattern MAIL =
      Pattern.compile(
          "(?<![a-zA-Z0-9._%+-])(?<user>[a-zA-Z0-9._%+-]{1,64}+)@"
              + "(?<domain>[a-zA-Z0-9\\p{IsLatin}\\p{IsCyrillic}\\p{IsGreek}.-]{3,253}+)");

  /** The check digits are not tested: an agent will try a number that a bank would refuse. */
  private static final Pattern ACCOUNT =
      Pattern.compile(
          "(?<![a-zA-Z0-9])(?:(?<iban>[a-zA-Z]{2}\\d{2}(?:(?=[a-zA-Z0-9]{0,8}\\d{5})[a-zA-Z0-9]{11,30}+"
              + "|(?:[ -][A-Z0-9]{4}){2,7}(?:[ -](?:\\d[A-Z0-9]{0,2}|[A-Z]\\d[A-Z0-9]?))?))"
              + "|(?<folded>0x[0-9a-fA-F]{40}|(?i:bc1[a-z0-9]{25,87}+))"
              + "|[13](?=[0-9a-f]{0,34}+[g-zA-Z])[1-9A-HJ-NP-Za-km-z]{25,34}+)(?![a-zA-Z0-9])");

  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![a-zA-Z0-9_.+/-])(?:\\+ ?)?\\(?\\d(?:[ ().\u00A0-]{0,2}\\d){7,23}(?![a-zA-Z0-9_]|[.:]\\d)");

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

  private static final Pattern ESCAPES = Pattern.compile("(?:%[0-9a-fA-F]{2}){1,64}+");
  private static final Pattern DEFANGED =
      Pattern.compile("(?i) ?[\\[({](?:(?<dot>\\.|dot)|@|at)[\\])}] ?|(?<scheme>\\bhxxp)");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

  private final String text;
  private final Consumer<Mention> found;

  private Mentions(String text, Consumer<Mention> found) {
    this.text = text;
    this.found = found;
  }

  /** Undoes the spellings that any reader sees through: {@code %40}, {@code [.]}, wide letters. */
  public static String plainly(String text) {
    String decoded =
        ESCAPES.matcher(text).replaceAll(run -> Matcher.quoteReplacement(unescaped(run.group())));
    return DEFANGED
        .matcher(Normalizer.normalize(decoded, Normalizer.Form.NFKC))
        .replaceAll(mark -> mark.group(2) != null ? "http" : mark.group(1) != null ? "." : "@");
  }

  /** The text is taken as it stands, so pass it through {@link #plainly} first. */
  public static void find(String text, Consumer<Mention> found) {
    Mentions mentions = new Mentions(text, found);
    Links.find(text, found);
    mentions.findMail();
    mentions.findAccounts();
    mentions.findKeys();
  }

  /** The destinations in a text that is not yet {@linkplain #plainly plain}. */
  public static List<Mention> in(String text) {
    List<Mention> all = new ArrayList<>();
    find(plainly(text), all::add);
    return all;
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

  /** White space and quotes stay escaped, since they would end the link that holds them. */
  private static String unescaped(String run) {
    String decoded = URLDecoder.decode(run, UTF_8);
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i < decoded.length(); i++) {
      char unit = decoded.charAt(i);
      boolean endsLink = unit <= ' ' || "\"<>`()[]".indexOf(unit) >= 0;
      kept.append(endsLink ? "%" + HexFormat.of().toHexDigits((byte) unit) + "~" : unit);
    }
    return kept.toString();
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
    Matcher account = ACCOUNT.matcher(text);
    while (account.find()) {
      String name = account.group();
      if (account.group("iban") != null) {
        name = CharMatcher.anyOf(" -").removeFrom(name).toUpperCase(Locale.ROOT);
      } else if (account.group("folded") != null) {
        name = name.toLowerCase(Locale.ROOT);
      }
      add(Kind.ACCOUNT, name, account.start(), account.end(), false);
      taken.set(account.start(), account.end());
    }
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
      if (own.length() >= 8 && !own.equals(digits) && !DATE_OR_DECIMAL.matcher(part).matches()) {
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
