package dev.weir.app.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code http} section. */
public record HttpConfig(
    @JsonPropertyDescription("The address to listen on. Default 127.0.0.1.") @Nullable String host,
    @JsonPropertyDescription(
            "0 picks a free port. Default 8420, or a free one if another process has that.")
        @Nullable Integer port) {

  static final HttpConfig DEFAULTS = new HttpConfig(null, null);

  public HttpConfig {
    if (host != null && host.isBlank()) {
      throw new IllegalArgumentException("host is blank");
    }
    if (port != null && (port < 0 || port > 65_535)) {
      throw new IllegalArgumentException("port must be 0 to 65535, but is " + port);
    }
  }

  public String hostOrDefault() {
    return Objects.requireNonNullElse(host, "127.0.0.1");
  }
}
