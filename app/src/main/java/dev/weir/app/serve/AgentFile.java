package dev.weir.app.serve;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.weir.app.cli.Terminal;
import dev.weir.client.GatewayLink;
import dev.weir.policy.OwnerOnly;
import dev.weir.runtime.WeirRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The file by which a user's agents find {@code weir dev}. An agent can read it, so it never holds
 * the person's token. Of several {@code weir dev}s the latest has it, and an earlier one takes it
 * back when that has ended.
 */
final class AgentFile implements AutoCloseable {
  private final Terminal terminal;
  private final String text;

  /** Absent if there is nothing to write, no home to write it to, or writing has failed. */
  private @Nullable Path file;

  private AgentFile(Terminal terminal, @Nullable Path file, String text) {
    this.terminal = terminal;
    this.file = file;
    this.text = text;
  }

  /** Writes nothing where tokens are configured: those are the operator's to hand out. */
  static AgentFile write(WeirRuntime.Http http, Terminal terminal) {
    String token = http.agentToken();
    if (token == null) {
      return new AgentFile(terminal, null, "");
    }
    AgentFile written =
        new AgentFile(
            terminal,
            GatewayLink.file(terminal.env()).orElse(null),
            GatewayLink.of(http.url(), token).fileText());
    written.replace();
    return written;
  }

  /** Writes it again if it is gone. */
  void restore() {
    if (file != null && Files.notExists(file)) {
      replace();
    }
  }

  /** Removes it, unless another {@code weir dev} has it by now. */
  @Override
  public void close() {
    try {
      if (file != null && Files.readString(file).equals(text)) {
        Files.delete(file);
      }
    } catch (IOException e) {
      // It is gone already, or else its token stops working with this process.
    }
  }

  private void replace() {
    Path target = file;
    if (target == null) {
      return;
    }
    try {
      Path folder = OwnerOnly.folder(Objects.requireNonNull(target.getParent()));
      // A temporary file is its owner's alone from the start.
      Path whole = Files.createTempFile(folder, "agent", ".tmp");
      try {
        Files.move(Files.writeString(whole, text), target, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(whole);
      }
    } catch (IOException e) {
      file = null;
      terminal.note("Cannot write " + target + ", so agents need WEIR_URL and WEIR_TOKEN: " + e);
    }
  }
}
