package dev.weir.sandbox;

import dev.weir.client.Checked;
import dev.weir.client.WeirClient;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks Weir about a command or a host, and waits for a person where it must. */
final class Approvals {
  private final WeirClient weir;
  private final Supplier<WeirClient> sessionless;
  private final Duration wait;
  private final Caller caller;
  private final Map<String, Host> hosts = new ConcurrentHashMap<>();
  private volatile @Nullable String approvedDestination;

  Approvals(WeirClient weir, Supplier<WeirClient> sessionless, Duration wait, Caller caller) {
    this.weir = weir;
    this.sessionless = sessionless;
    this.wait = wait;
    this.caller = caller;
  }

  Checked ofCommand(String text) {
    Checked checked = reviewed(weir.checkCommand(text), "the command");
    if (checked.isAllowed()
        && (checked.review().isPresent() || checked.decision().grant() != null)) {
      approvedDestination = checked.decision().matched();
    }
    return checked;
  }

  /** Asks every time, but troubles a person only once about a host: that answer lasts the run. */
  Checked ofHost(String name) {
    Host host = hosts.computeIfAbsent(name.toLowerCase(Locale.ROOT), unused -> new Host());
    synchronized (host) {
      if (host.review != null) {
        return host.review;
      }
      Checked checked = check(name);
      if (checked.needsApproval()) {
        checked = reviewed(checked, "a connection");
        host.review = checked;
      }
      return checked;
    }
  }

  static String whyNot(Checked checked) {
    if (checked.review().isPresent()) {
      return "a reviewer denied it";
    }
    String reason = Objects.requireNonNullElse(checked.decision().reason(), "by the policy");
    return (checked.needsApproval() ? "nobody approved it in time (" : "denied (") + reason + ")";
  }

  /** A person who let the command send to a planted host has answered its session's question. */
  private Checked check(String host) {
    if (!host.replaceFirst("(?i)^www\\.", "").equalsIgnoreCase(approvedDestination)) {
      return weir.checkHost(host);
    }
    try (WeirClient rulesAlone = sessionless.get()) {
      return rulesAlone.checkHost(host);
    }
  }

  private Checked reviewed(Checked checked, String what) {
    if (!checked.needsApproval()) {
      return checked;
    }
    caller.note(
        "%s needs approval; waiting %s s for `weir review approve %s`"
            .formatted(what, wait.toSeconds(), checked.decision().id()));
    return weir.awaitReview(checked, wait);
  }

  private static final class Host {
    @Nullable Checked review;
  }
}
