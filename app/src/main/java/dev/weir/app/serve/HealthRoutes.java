package dev.weir.app.serve;

import dev.weir.server.Access;
import dev.weir.server.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpStatus;
import java.util.function.BooleanSupplier;

/** The probes: whether the process is up, and whether it is doing its job. */
record HealthRoutes(BooleanSupplier ready) implements Routes {
  @Override
  public void addTo(RoutesConfig routes, Access access) {
    routes.get("/healthz", context -> context.result("ok\n"));
    routes.get(
        "/readyz",
        context -> {
          if (ready.getAsBoolean()) {
            context.result("ready\n");
          } else {
            context.status(HttpStatus.SERVICE_UNAVAILABLE).result("not ready\n");
          }
        });
  }
}
