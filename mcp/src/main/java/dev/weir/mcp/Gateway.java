package dev.weir.mcp;

import dev.weir.client.GatewayLink;
import dev.weir.client.WeirClient;
import dev.weir.client.WeirException;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Wire;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The way to Weir. It is looked for until it is found, so Weir may start after the relay. */
final class Gateway implements AutoCloseable {
  private final RelaySettings settings;
  private @Nullable WeirClient client;

  Gateway(RelaySettings settings) {
    this.settings = settings;
  }

  /**
   * @throws WeirException if Weir is nowhere to be found
   */
  synchronized WeirClient client() {
    if (client == null) {
      WeirClient.Builder builder =
          WeirClient.builder(GatewayLink.find(settings.env()))
              .oversize(Oversize.FULL)
              .timeout(settings.timeout());
      if (settings.scope() != null) {
        builder.scope(settings.scope());
      }
      client = builder.connect();
    }
    return client;
  }

  /** Loads what the first question needs while the server starts, and says if Weir is away. */
  void prepare(Consumer<String> notes) {
    try {
      client();
    } catch (WeirException e) {
      notes.accept("holding everything for now: " + e.getMessage());
    }
    Wire.encode(Request.of("-", "-", ""));
  }

  /** Changes with each start of {@code weir dev}, which may have forgotten its review queue. */
  String lifetime() {
    return Recent.keyOf(GatewayLink.find(settings.env()).token());
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.close();
    }
  }
}
