package dev.weir.console;

import dev.weir.server.Refusal;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page's files from the jar. They hold no data, so they need no token. */
final class Page {
  private static final Pattern NAME = Pattern.compile("[a-z-]+\\.(html|css|js|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  private Page() {}

  static void addTo(RoutesConfig routes) {
    routes.get("/", http -> serve(http, "index.html"));
    routes.get("/assets/{name}", http -> serve(http, http.pathParam("name")));
  }

  private static void serve(Context http, String name) throws IOException {
    Matcher parts = NAME.matcher(name);
    try (InputStream file =
        parts.matches() ? Page.class.getResourceAsStream("page/" + name) : null) {
      if (file == null) {
        throw new Refusal(404, "the console has no such file");
      }
      http.contentType(TYPES.get(parts.group(1)) + "; charset=utf-8").result(file.readAllBytes());
    }
  }
}
