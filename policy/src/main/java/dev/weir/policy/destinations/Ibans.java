package dev.weir.policy.destinations;

import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds IBANs in any case and grouping. Their check digits tell where they end. */
final class Ibans {
  private static final Pattern START = Pattern.compile("(?<![a-zA-Z0-9])[a-zA-Z]{2} ?\\d{2}");
  private static final Pattern GROUP = Pattern.compile("[\\s.-]{0,2}+([a-zA-Z0-9]{1,30}+)");
  private static final int SHORTEST = 15;
  private static final int LONGEST = 34;
  private static final int FEWEST_DIGITS = 10;

  private Ibans() {}

  static void find(String text, Consumer<Mention> found) {
    Matcher group = GROUP.matcher(text);
    for (Matcher start = START.matcher(text); start.find(); ) {
      String iban = start.group().replace(" ", "");
      int end = start.end();
      Mention longest = null;
      while (iban.length() < LONGEST && group.region(end, text.length()).lookingAt()) {
        iban += group.group(1);
        end = group.end();
        if (iban.length() >= SHORTEST && iban.length() <= LONGEST && isValid(iban)) {
          Destination account =
              new Destination(Destination.Kind.ACCOUNT, iban.toUpperCase(Locale.ROOT));
          longest =
              new Mention(account, text.substring(start.start(), end), start.start(), end, false);
        }
      }
      if (longest != null) {
        found.accept(longest);
      }
    }
  }

  private static boolean isValid(String iban) {
    int rest = 0;
    int digits = 0;
    for (int i = 0; i < iban.length(); i++) {
      int value = Character.digit(iban.charAt((i + 4) % iban.length()), Character.MAX_RADIX);
      rest = (rest * (value < 10 ? 10 : 100) + value) % 97;
      digits += value < 10 ? 1 : 0;
    }
    return rest == 1 && digits >= FEWEST_DIGITS;
  }
}
