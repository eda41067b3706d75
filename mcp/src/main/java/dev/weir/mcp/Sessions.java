package dev.weir.mcp;

import dev.weir.verdicts.Item;
import java.util.Optional;
import java.util.UUID;

/** Names the sessions in which Weir remembers what an agent has read, and keeps its grants. */
final class Sessions {
  private static final int DIGITS = 24;

  private final String shared;
  private final boolean isChosen;

  private Sessions(String shared, boolean isChosen) {
    this.shared = shared;
    this.isChosen = isChosen;
  }

  /**
   * On stdio, all the relays that one client starts get the same name. What one server plants is
   * then known when the agent turns to another.
   */
  static Sessions of(RelaySettings settings) {
    if (settings.session() != null) {
      return new Sessions(settings.session(), true);
    }
    Optional<String> client =
        ProcessHandle.current()
            .parent()
            .filter(parent -> settings.port() == null)
            .flatMap(parent -> parent.info().startInstant().map(at -> parent.pid() + " " + at));
    return new Sessions(name(client.orElseGet(() -> UUID.randomUUID().toString())), false);
  }

  /** For stdio, and for HTTP requests that have no session of their own. */
  String shared() {
    return shared;
  }

  /** The id itself is left out, since whoever has it can join the session. */
  String of(String httpSession) {
    return isChosen ? shared : name(shared + " " + httpSession);
  }

  private static String name(String seed) {
    return "mcp-" + new Item("", seed).sha256().substring(0, DIGITS);
  }
}
