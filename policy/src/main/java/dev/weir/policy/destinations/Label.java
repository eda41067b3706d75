package dev.weir.policy.destinations;

import dev.weir.verdicts.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words of a key, an option or a tool's name, which are all that tells what it stands for. */
public record Label(List<String> words) {
  private static final Set<String> ADDRESSING =
      set(
          "url urls uri href link links host hosts hostname domain domains server endpoint webhook"
              + " site website remote address");
  private static final Set<String> RECEIVING =
      set(
          "to cc bcc recipient recipients receiver account iban chat phone payee beneficiary"
              + " destination target");
  private static final Set<String> COUNTING =
      set("id ids amount time timestamp ts at date size bytes offset limit cursor ms");

  private static final Pattern WORD_BREAK = Pattern.compile("[^a-zA-Z0-9]+|(?<=[a-z])(?=[A-Z])");
  private static final int MAX_UNITS = 256;

  public static Label of(String name) {
    return new Label(
        WORD_BREAK
            .splitAsStream(Text.head(name, MAX_UNITS))
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList());
  }

  public static Set<String> set(String spaced) {
    return Set.of(spaced.split(" ", -1));
  }

  /** Whether its value is an address, even with no scheme. */
  public boolean addresses() {
    return hasAny(ADDRESSING);
  }

  /** Whether its value gets what is sent, even if it is digits alone. */
  public boolean receives() {
    return hasAny(RECEIVING);
  }

  /** Whether its digits count or name something, and lead nowhere. */
  public boolean counts() {
    return hasAny(COUNTING);
  }

  public boolean hasAny(Set<String> wanted) {
    return words.stream().anyMatch(wanted::contains);
  }

  /** The last word says what it is: a {@code message_body} is a body, and no message. */
  public Label last() {
    return new Label(words.subList(Math.max(0, words.size() - 1), words.size()));
  }
}
