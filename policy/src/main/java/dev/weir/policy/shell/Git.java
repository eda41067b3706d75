package dev.weir.policy.shell;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A git command line: the settings given with {@code -c}, and the subcommand with its words. */
record Git(List<String> settings, List<String> command) {
  private static final Set<String> GLOBAL_VALUED =
      Arguments.names(
          "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source");
  private static final Set<String> PUSH_VALUED =
      Arguments.names("-o --push-option --repo --receive-pack --exec");
  private static final Set<String> FORCING =
      Arguments.names("-f --force --force-with-lease --mirror");
  private static final Set<String> HARMLESS = Arguments.names("-n --dry-run -h --help");
  private static final Pattern FORCING_SETTING =
      Pattern.compile("(?is)remote\\.[^=]*\\.(push=\\+.*|mirror(=(true|yes|on|1))?)");

  static Git of(List<String> words) {
    Arguments global = Arguments.leading(words, GLOBAL_VALUED, 0);
    return new Git(global.values(Set.of("-c")), global.operands());
  }

  /** The shell text to which an alias defined on this command line expands. */
  @Nullable String aliasedText() {
    if (command.isEmpty() || command.get(0).equals("push")) {
      return null;
    }
    String prefix = "alias." + command.get(0) + "=";
    String text = null;
    for (String setting : settings) {
      if (setting.regionMatches(true, 0, prefix, 0, prefix.length())) {
        String alias = setting.substring(prefix.length());
        text = alias.startsWith("!") ? alias.substring(1) : "git " + alias;
      }
    }
    return text == null ? null : text + " " + Scripts.quote(Arguments.from(command, 1));
  }

  /** A subcommand that is only known at run time may be a push too. */
  boolean isForcePush() {
    if (command.isEmpty()) {
      return false;
    }
    String subcommand = command.get(0);
    if (!subcommand.equals("push") && !subcommand.equals("send-pack") && !Unknowns.in(subcommand)) {
      return false;
    }
    Arguments push = Arguments.anywhere(Arguments.from(command, 1), PUSH_VALUED);
    if (new Flags(Arguments.from(command, 1), PUSH_VALUED).isOn(HARMLESS)) {
      return false;
    }
    return push.hasAny(FORCING)
        || push.hasUnknownOption()
        || push.operands().stream().anyMatch(refspec -> refspec.startsWith("+"))
        || settings.stream().anyMatch(setting -> FORCING_SETTING.matcher(setting).matches());
  }
}
