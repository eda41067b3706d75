package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What shell text may put on the network, after unquoting and expansion. Text that is only data,
 * such as a commit message, is left out. Of text that cannot be read to its end, which the command
 * rules never allow, this is what comes up to there.
 *
 * @param contacts in order and each once
 * @param sent the words of the clients that send to one of those
 * @param handed the values given to programs that do not show where they send, if they do
 */
public record Traffic(List<Contact> contacts, List<String> sent, List<Value> handed) {
  /**
   * An argument, or a line of input.
   *
   * @param label the option, variable or header that it belongs to; may be empty
   */
  public record Value(String label, String text) {}

  private static final Pattern NAMED = Pattern.compile("([\\w.-]{1,64}+)=");
  private static final Pattern HEADER = Pattern.compile("(?im)^(to|b?cc):(.++)");

  public static Traffic of(String command) {
    Collector found = new Collector();
    if (!CommandJudge.isTooLarge(command)) {
      Shell.unwrap(command, found);
    }
    return new Traffic(
        List.copyOf(found.contacts), List.copyOf(found.sent), List.copyOf(found.handed));
  }

  private static final class Collector implements Findings {
    final Set<Contact> contacts = new LinkedHashSet<>();
    final Set<String> sent = new LinkedHashSet<>();
    final Set<Value> handed = new LinkedHashSet<>();

    @Override
    public void contact(Endpoint endpoint, String matched) {
      contacts.add(endpoint.contact());
      if (endpoint.contact().sends()) {
        sent.add(matched);
      }
    }

    @Override
    public void setting(String name, String value, boolean forCommand) {
      if (forCommand) {
        handed.add(new Value(name, value));
      }
    }

    @Override
    public void maySend(SimpleCommand call) {
      if (DataWords.isOffline(call)) {
        return;
      }
      List<String> words = new ArrayList<>(call.arguments());
      words.removeAll(DataWords.of(call));
      String option = "";
      for (String word : words) {
        Matcher name = NAMED.matcher(word);
        if (name.lookingAt()) {
          handed.add(new Value(option + " " + name.group(1), word.substring(name.end())));
        } else {
          handed.add(new Value(option, word));
        }
        option = word.startsWith("-") && !word.contains("=") ? word : "";
      }
      for (String input : call.inputs()) {
        handed.add(new Value("", input.strip()));
        HEADER
            .matcher(input)
            .results()
            .forEach(line -> handed.add(new Value(line.group(1), line.group(2))));
      }
    }
  }
}
