package dev.weir.policy.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one command sends, and to whom. */
final class Transfer {
  private static final Pattern AUTHORIZATION =
      Pattern.compile("(?i)\\s*+[\\w-]{0,40}(authorization|token|key|auth)\\s*+:");
  private static final Pattern USER = Pattern.compile("://[^/@]*+@");

  private record Target(String text, List<String> hosts) {}

  private final Shell shell;
  private final List<Target> targets = new ArrayList<>();
  private boolean adds;
  private boolean leaks;
  private boolean logsInWithFile;

  Transfer(Shell shell) {
    this.shell = shell;
  }

  /** A URL, or a host with any user and port. */
  void to(String address) {
    if (!address.isEmpty() && !Addresses.isLocal(address)) {
      to(address, Addresses.hostsOf(address));
    }
  }

  void to(String address, List<String> hosts) {
    shell.budget.spend(Budget.STEP + 4L * address.length());
    targets.add(new Target(address, hosts));
    logsInWithFile |= address.contains(Unknowns.SECRET);
    leaks |= holdsCredentials(USER.matcher(address).replaceFirst(""));
  }

  /** The command does more than fetch. */
  void adds() {
    adds = true;
  }

  void body(String text) {
    adds = true;
    leaks |= holdsCredentials(text);
  }

  /** Text in which one token is in its place, such as a header or a remote command. */
  void header(String text) {
    if (AUTHORIZATION.matcher(text).lookingAt()) {
      login(text);
    } else {
      adds = true;
      leaks |= text.contains(Unknowns.SECRET);
    }
  }

  void login(String text) {
    adds = true;
    logsInWithFile |= text.contains(Unknowns.SECRET);
  }

  void file(String path, @Nullable String standardInput) {
    boolean onInput = SavedFiles.isStandardInput(path) || path.equals(".");
    body(shell.secrets.marksOfFile(path) + (onInput && standardInput != null ? standardInput : ""));
  }

  /** Whether it sends to a place that is set up elsewhere. */
  boolean sendsUnseen() {
    return adds && targets.isEmpty();
  }

  void report(String matched) {
    for (Target target : targets) {
      boolean sends = adds || Unknowns.in(target.text());
      shell.findings.contact(
          new Endpoint(new Contact(shell.show(target.text()), sends), target.hosts()), matched);
    }
    if (leaks) {
      shell.findings.hazard(Hazard.SENDS_CREDENTIALS, matched);
    } else if (logsInWithFile) {
      shell.findings.hazard(Hazard.LOGS_IN_WITH_FILE, matched);
    }
  }

  private static boolean holdsCredentials(String text) {
    return text.contains(Unknowns.SECRET) || text.contains(Unknowns.TOKEN);
  }
}
