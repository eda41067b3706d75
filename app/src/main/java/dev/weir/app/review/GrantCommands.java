package dev.weir.app.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Subcommand;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code weir review grants}, {@code expire} and {@code revoke}. */
final class GrantCommands {
  private GrantCommands() {}

  @Command(
      name = "grants",
      description = "List the actions and passages that are approved for a session or for always.",
      footer = {"%nExample:", "  weir review grants --scope team-a"})
  static final class Listing extends Subcommand {
    @Option(names = "--scope", paramLabel = "S", description = "Default: all of the token's.")
    private @Nullable String scope;

    @Mixin private ServerOptions server;

    @Override
    public Integer call() {
      JsonNode grants = server.connect(terminal()).get("grants", "scope", scope).path("grants");
      for (int i = 0; i < grants.size(); i++) {
        if (json()) {
          terminal().json(grants.get(i));
        } else {
          new ReviewPrinter(terminal()).grant(grants.get(i), i == 0);
        }
      }
      if (grants.isEmpty()) {
        terminal().note("No grants are in force.");
      }
      return ExitStatus.OK;
    }
  }

  @Command(
      name = "expire",
      description = "Let a grant end after some time, counted from now.",
      footer = {"%nExample:", "  weir review expire 5d41402abc4b 8h"})
  static final class Expire extends Subcommand {
    @Parameters(index = "0", paramLabel = "KEY", description = "From weir review grants.")
    private String key;

    @Parameters(index = "1", paramLabel = "TIME", description = "Such as 8h or 7d.")
    private Duration lifetime;

    @Mixin private ServerOptions server;

    @Override
    public Integer call() {
      Object asked = Map.of("key", key, "expires_in_seconds", lifetime.toSeconds());
      JsonNode grant = server.connect(terminal()).post("grants/expiry", asked);
      if (json()) {
        terminal().json(grant);
      } else {
        String until = ReviewPrinter.text(grant, "expires_at");
        terminal().result("until " + until + ": " + ReviewPrinter.granted(grant));
      }
      return ExitStatus.OK;
    }
  }

  @Command(
      name = "revoke",
      description = "Revoke a grant, so that its command or passage needs approval again.",
      footer = {"%nExample:", "  weir review revoke 5d41402abc4b"})
  static final class Revoke extends Subcommand {
    @Parameters(paramLabel = "KEY", description = "The grant's key, from weir review grants.")
    private String key;

    @Mixin private ServerOptions server;

    @Override
    public Integer call() {
      JsonNode grant = server.connect(terminal()).delete("grants", key);
      if (json()) {
        terminal().json(grant);
      } else {
        terminal().result("revoked: " + ReviewPrinter.granted(grant));
      }
      return ExitStatus.OK;
    }
  }
}
