package dev.weir.console;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code webhook} section. A webhook's URL is its secret, so this only names a variable. */
public record WebhookConfig(
    @JsonPropertyDescription(
            "The variable that holds the URL to post to, such as Slack's. Required.")
        String urlEnv,
    @JsonPropertyDescription(
            "Where people reach the console, for the link. Default: where it listens.")
        @Nullable String consoleUrl,
    @JsonPropertyDescription("The least time between two messages. Default 5m.")
        @Nullable Duration every) {

  public WebhookConfig {
    if (urlEnv == null || !urlEnv.matches("[A-Za-z_]\\w*")) {
      throw new IllegalArgumentException("url_env must be the name of a variable, not the URL");
    }
    if (consoleUrl != null && parse(consoleUrl).isEmpty()) {
      throw new IllegalArgumentException("console_url must be like https://weir.example.com");
    }
    if (every != null && every.compareTo(Duration.ofSeconds(1)) < 0) {
      throw new IllegalArgumentException("every must be at least 1s");
    }
  }

  /**
   * The URL to post to.
   *
   * @throws IllegalArgumentException if the variable holds none; the message does not quote it
   */
  public URI urlIn(Map<String, String> env) {
    String url = env.getOrDefault(urlEnv, "").strip();
    return parse(url)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "webhook.url_env: "
                        + urlEnv
                        + (url.isEmpty() ? " is not set" : " must hold an http or https URL")));
  }

  Duration everyOrDefault() {
    return Objects.requireNonNullElse(every, Duration.ofMinutes(5));
  }

  private static Optional<URI> parse(String url) {
    try {
      return Optional.of(new URI(url))
          .filter(uri -> Set.of("http", "https").contains(String.valueOf(uri.getScheme())))
          .filter(uri -> uri.getHost() != null && uri.getPort() <= 65_535);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
