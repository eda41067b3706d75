package dev.weir.app.serve;

import dev.weir.app.cli.CommandException;
import dev.weir.app.config.HttpConfig;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The HTTP server. It is up before the pipeline, so that a probe can tell starting from dead. */
final class HttpEndpoint implements AutoCloseable {
  private static final int USUAL_PORT = 8420;

  private final Javalin server;
  private final String host;

  private HttpEndpoint(Javalin server, String host) {
    this.server = server;
    this.host = host;
  }

  /**
   * @param flag the port from the command line, which wins over the configured one
   */
  static HttpEndpoint start(HttpConfig config, @Nullable Integer flag, BooleanSupplier ready) {
    Integer chosen = flag != null ? flag : config.port();
    if (chosen != null) {
      return listen(config.hostOrDefault(), chosen, ready);
    }
    try {
      return listen(config.hostOrDefault(), USUAL_PORT, ready);
    } catch (CommandException e) {
      // Nobody asked for that port, and a second instance on this machine should just start.
      return listen(config.hostOrDefault(), 0, ready);
    }
  }

  String url() {
    return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + server.port();
  }

  @Override
  public void close() {
    server.stop();
  }

  private static HttpEndpoint listen(String host, int port, BooleanSupplier ready) {
    Javalin server =
        Javalin.create(
            config -> {
              config.routes.get("/healthz", context -> context.result("ok\n"));
              config.routes.get("/readyz", context -> readiness(context, ready));
            });
    try {
      return new HttpEndpoint(server.start(host, port), host);
    } catch (JavalinException | IllegalArgumentException e) {
      server.stop();
      Throwable root = e;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      String cause = root.getMessage() == null ? "no such address" : root.getMessage();
      throw new CommandException(
          "cannot serve HTTP on " + host + ":" + port + " (http.host, http.port): " + cause, e);
    }
  }

  private static void readiness(Context context, BooleanSupplier ready) {
    if (ready.getAsBoolean()) {
      context.result("ready\n");
    } else {
      context.status(HttpStatus.SERVICE_UNAVAILABLE).result("not ready\n");
    }
  }
}
