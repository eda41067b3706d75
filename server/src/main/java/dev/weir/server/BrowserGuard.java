package dev.weir.server;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Keeps other web sites out. A hostile page can make a reviewer's browser call a server on
 * loopback, either directly or under a name of its own that it points there.
 */
final class BrowserGuard {
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|\\[?::1]?|127(\\.\\d{1,3}){3}");
  private static final Pattern PORT = Pattern.compile(":\\d{1,5}$");

  /** Probes and scrapers call by whatever address they have, and learn no content. */
  private static final Set<String> OPEN_PATHS = Set.of("/healthz", "/readyz", "/metrics");

  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private final Set<String> allowedHosts;

  BrowserGuard(List<String> allowedHosts) {
    this.allowedHosts =
        allowedHosts.stream().map(BrowserGuard::nameOf).collect(Collectors.toUnmodifiableSet());
  }

  static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host.toLowerCase(Locale.ROOT)).matches();
  }

  void check(Context context) {
    context
        .header("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        .header("X-Content-Type-Options", "nosniff")
        .header("Referrer-Policy", "no-referrer")
        .header("Cross-Origin-Resource-Policy", "same-origin")
        .header("Cache-Control", "no-store");
    if (OPEN_PATHS.contains(context.path())) {
      return;
    }
    String host = Objects.requireNonNullElse(context.header("Host"), "");
    if (!isLoopback(nameOf(host)) && !allowedHosts.contains(nameOf(host))) {
      throw new Refusal(403, "that Host is neither loopback nor under http.allowed_hosts");
    }
    if (isCrossSite(context, host)) {
      throw new Refusal(403, "cross-site requests are refused");
    }
  }

  private static boolean isCrossSite(Context context, String host) {
    String origin = context.header("Origin");
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      return true;
    }
    String site = context.header("Sec-Fetch-Site");
    // A link from elsewhere may open the page itself, which holds nothing without a token.
    boolean opensPage =
        context.method().equals(HandlerType.GET)
            && context.path().equals("/")
            && "navigate".equals(context.header("Sec-Fetch-Mode"));
    return site != null && !site.equals("same-origin") && !site.equals("none") && !opensPage;
  }

  private static String nameOf(String host) {
    return PORT.matcher(host).replaceFirst("").toLowerCase(Locale.ROOT);
  }
}
