package dev.weir.app.serve;

import dev.weir.app.config.Setup;
import dev.weir.server.Routes;
import dev.weir.topology.Deployment;

/** Wires the gateway. */
final class GatewayPart {
  private GatewayPart() {}

  static Routes start(Setup setup, Deployment deployment, Resources resources) {
    return (routes, access) -> {};
  }
}
