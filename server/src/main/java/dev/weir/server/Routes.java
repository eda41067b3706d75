package dev.weir.server;

import io.javalin.config.RoutesConfig;

/** A group of routes. Each handler that needs a token asks {@link Access} for its caller first. */
public interface Routes {
  void addTo(RoutesConfig routes, Access access);
}
