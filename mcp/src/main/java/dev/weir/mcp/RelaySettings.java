package dev.weir.mcp;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a relay stands in front of, and how it asks Weir. The messages name the flags of {@code weir
 * mcp}, and quote no header's value.
 *
 * @param command starts a server that speaks stdio; empty if there is an {@code upstream}
 * @param upstream a server's Streamable HTTP endpoint
 * @param headers sent with every request to the {@code upstream}
 * @param port where to serve Streamable HTTP, or 0 for any free port; without it, stdio
 * @param name with it, the policy knows each tool as {@code mcp__NAME__TOOL}
 * @param approvalWait how long a call waits for a reviewer
 * @param timeout how long a question waits for Weir
 * @param env where Weir is looked for
 */
record RelaySettings(
    List<String> command,
    @Nullable URI upstream,
    Map<String, String> headers,
    @Nullable Integer port,
    @Nullable String name,
    @Nullable String scope,
    @Nullable String session,
    Duration approvalWait,
    Duration timeout,
    Map<String, String> env) {

  private static final int MAX_NAME_UNITS = 128;

  RelaySettings {
    require(
        command.isEmpty() != (upstream == null),
        "name one server: a command after --, or a URL with --upstream");
    require(upstream != null || headers.isEmpty(), "--header needs --upstream");
    require(
        upstream == null
            || (String.valueOf(upstream.getScheme()).matches("(?i)https?")
                && upstream.getHost() != null
                && upstream.getPort() <= 65_535
                && upstream.getUserInfo() == null),
        "--upstream must be a URL like https://example.com/mcp, with any password in --header");
    require(port == null || (port >= 0 && port <= 65_535), "--listen must be 0 to 65535");
    require(!timeout.isZero(), "--timeout must be longer than 0");
    requireName("--name", name);
    requireName("--scope", scope);
    requireName("--session", session);
    command = List.copyOf(command);
    headers = Map.copyOf(headers);
  }

  /** Leaves out the headers and the environment, which hold tokens. */
  @Override
  public String toString() {
    return "RelaySettings[" + name + "]";
  }

  private static void requireName(String flag, @Nullable String value) {
    require(
        value == null || (!value.isBlank() && value.length() <= MAX_NAME_UNITS),
        flag + " must have 1 to " + MAX_NAME_UNITS + " characters");
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
