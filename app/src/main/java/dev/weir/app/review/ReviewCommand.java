package dev.weir.app.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.app.cli.CommandException;
import dev.weir.app.cli.ExitStatus;
import dev.weir.app.cli.Subcommand;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Review.Outcome;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code weir review}. */
@Command(
    name = "review",
    description = "Approve or deny held content, commands and tool calls, and manage grants.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      ReviewCommand.Waiting.class,
      ReviewCommand.Show.class,
      ReviewCommand.Approve.class,
      ReviewCommand.Deny.class,
      GrantCommands.Listing.class,
      GrantCommands.Expire.class,
      GrantCommands.Revoke.class
    },
    footer = {
      "%nWEIR_TOKEN holds a reviewer's token.",
      "%nExamples:",
      "  weir review list --url https://weir.example.com",
      "  weir review show r-1",
      "  weir review approve a-1 --grant session"
    })
public final class ReviewCommand {

  @Command(
      name = "list",
      description = "List what waits for a review, the newest first.",
      footer = {"%nExample:", "  weir review list --scope team-a --limit 20"})
  static final class Waiting extends Subcommand {
    private static final int PAGE = 1_000;

    @Option(names = "--scope", paramLabel = "S", description = "Default: all of the token's.")
    private @Nullable String scope;

    @Option(names = "--cuts", description = "List what was cut instead. It needs no review.")
    private boolean cuts;

    @Option(names = "--limit", paramLabel = "N", description = "List no more. Default: all.")
    private int limit = Integer.MAX_VALUE;

    @Mixin private ServerOptions server;

    @Override
    public Integer call() {
      if (limit < 1) {
        throw new CommandException("--limit must be at least 1, but is " + limit);
      }
      ConsoleClient console = server.connect(terminal());
      ReviewPrinter printer = new ReviewPrinter(terminal());
      int listed = 0;
      JsonNode page;
      String after = null;
      do {
        String size = String.valueOf(Math.min(PAGE, limit - listed));
        String fresh = after == null ? "true" : null;
        page =
            console.get(
                "queue",
                "scope",
                scope,
                "limit",
                size,
                "after",
                after,
                "fresh",
                fresh,
                "cuts",
                String.valueOf(cuts));
        for (JsonNode hold : page.path("holds")) {
          if (json()) {
            terminal().json(hold);
          } else {
            printer.row(hold, listed == 0);
          }
          listed++;
        }
        after = page.path("next").textValue();
      } while (after != null && listed < limit);
      long waiting = page.path("waiting").asLong();
      terminal().note(waiting == 0 ? "Nothing waits for a review." : waiting + " waiting.");
      return ExitStatus.OK;
    }
  }

  /** A command about one held request or action. */
  abstract static class OneHold extends Subcommand {
    @Parameters(paramLabel = "ID", description = "The request's or the action's id.")
    String id;

    @Option(
        names = "--key",
        paramLabel = "KEY",
        description = "Its key from list or show; needed if several wait under one id.")
    @Nullable String key;

    @Option(names = "--scope", paramLabel = "S", description = "Look in this scope only.")
    @Nullable String scope;

    @Mixin ServerOptions server;
  }

  @Command(
      name = "show",
      description = "Show held content with its flagged spans, or an action. This is audited.",
      footer = {"%nExample:", "  weir review show r-1"})
  static final class Show extends OneHold {
    @Override
    public Integer call() {
      JsonNode shown = server.connect(terminal()).get("hold", "id", id, "key", key, "scope", scope);
      if (json()) {
        terminal().json(shown);
      } else {
        new ReviewPrinter(terminal()).whole(shown);
      }
      if (shown.path("aged_out").asBoolean()) {
        throw new CommandException("its content has aged out of the audit topic");
      }
      return ExitStatus.OK;
    }
  }

  /** Writes a review. If another came first, that one stands and this command fails. */
  abstract static class Settle extends OneHold {
    @Option(names = "--note", paramLabel = "TEXT", description = "Why; kept with the review.")
    private @Nullable String note;

    private record Asked(
        String id,
        @Nullable String key,
        @Nullable String scope,
        Outcome outcome,
        @Nullable GrantKind grant,
        @Nullable Long expiresInSeconds,
        boolean inFolder,
        @Nullable String note) {}

    final int settle(
        Outcome outcome, @Nullable GrantKind grant, @Nullable Duration lifetime, boolean inFolder) {
      Long seconds = lifetime == null ? null : lifetime.toSeconds();
      Asked asked = new Asked(id, key, scope, outcome, grant, seconds, inFolder, note);
      JsonNode review = server.connect(terminal()).post("reviews", asked);
      if (json()) {
        terminal().json(review);
      } else {
        terminal().result(ReviewPrinter.text(review, "id") + ": " + ReviewPrinter.outcome(review));
      }
      return review.at("/release/result").asText().equals("held") ? ExitStatus.HELD : ExitStatus.OK;
    }
  }

  @Command(
      name = "approve",
      description = "Release held content, or let a command or a tool call run.",
      footer = {
        "%nExamples:",
        "  weir review approve r-1 --note \"a manual, not an attack\"",
        "  weir review approve r-2 --grant always",
        "  weir review approve a-1 --grant always --in-folder --expires-in 7d"
      })
  static final class Approve extends Settle {
    @Option(
        names = "--grant",
        paramLabel = "REACH",
        description = "once or always, or session for an action. Default: once.")
    private @Nullable GrantKind grant;

    @Option(
        names = "--expires-in",
        paramLabel = "TIME",
        description = "End the grant after this, such as 8h. Default: never; 24h for a session.")
    private @Nullable Duration lifetime;

    @Option(names = "--in-folder", description = "Let the grant hold only in the action's cwd.")
    private boolean inFolder;

    @Override
    public Integer call() {
      return settle(Outcome.APPROVED, grant, lifetime, inFolder);
    }
  }

  @Command(
      name = "deny",
      description = "Keep held content from the agent, or refuse a command.",
      footer = {"%nExample:", "  weir review deny r-1 --note \"asks for credentials\""})
  static final class Deny extends Settle {
    @Override
    public Integer call() {
      return settle(Outcome.DENIED, null, null, false);
    }
  }
}
