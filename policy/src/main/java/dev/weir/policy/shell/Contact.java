package dev.weir.policy.shell;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A place on the network that a command would reach.
 *
 * @param target a URL, host or mail address, after unquoting and expansion. Parts that are only
 *     known at run time stand as they were written, such as {@code $HOST}.
 * @param sends false only if the command fetches the target and adds nothing of its own: no body,
 *     upload, header, query data or unknown expansion
 */
public record Contact(String target, boolean sends) {
  /**
   * The contacts of shell text, in order and each once. Text that is only data, such as a URL in a
   * commit message, is none. Of text that cannot be read to its end, which the command rules never
   * allow, these are the contacts up to there.
   */
  public static List<Contact> in(String command) {
    Set<Contact> contacts = new LinkedHashSet<>();
    if (!CommandJudge.isTooLarge(command)) {
      Shell.unwrap(
          command,
          new Findings() {
            @Override
            public void contact(Endpoint endpoint, String matched) {
              contacts.add(endpoint.contact());
            }
          });
    }
    return List.copyOf(contacts);
  }
}
