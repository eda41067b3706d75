package dev.weir.gateway;

import dev.weir.client.WeirClient;
import dev.weir.client.WeirException;
import dev.weir.server.Access;
import dev.weir.server.Caller;
import dev.weir.server.Calls;
import dev.weir.server.Refusal;
import dev.weir.server.Routes;
import dev.weir.server.TokenRole;
import dev.weir.verdicts.RedactedText;
import dev.weir.verdicts.Sandbox;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * HTTP for programs that have no Kafka client. Every call goes through the topics, so it is audited
 * and shadowed. A call holds no thread while it waits.
 */
public final class Gateway implements Routes {
  private final LoadRefusals refusals = new LoadRefusals();
  private final Function<@Nullable String, Optional<Sandbox>> sandboxes;
  private final NativeRoutes own;
  private final ScorerRoute scorer;
  private final GuardrailRoute guardrail;
  // Separate, so that a flood of content cannot block commands, nor slow reviews block content.
  private final WaitingRoom forVerdicts;
  private final WaitingRoom forDecisions;
  private final WaitingRoom forReviews;

  /**
   * @param weir with no scope of its own; the caller closes it
   * @param holdsUnscreened whether a scope's policy has {@code on_unscreened: strict}
   * @param redactor finds known secrets as the pipeline does, in text that has no verdict; empty if
   *     the text is too long for Weir to read
   * @param sandboxes a scope's settings; empty if the policy does not list it
   */
  public Gateway(
      WeirClient weir,
      Predicate<@Nullable String> holdsUnscreened,
      Function<String, Optional<RedactedText>> redactor,
      Function<@Nullable String, Optional<Sandbox>> sandboxes,
      GatewayLimits limits) {
    this.sandboxes = sandboxes;
    Inbound inbound = new Inbound(weir, holdsUnscreened, limits, refusals);
    own = new NativeRoutes(weir, inbound);
    scorer = new ScorerRoute(inbound, limits.scoreWithin());
    guardrail = new GuardrailRoute(weir, inbound, redactor);
    forVerdicts = new WaitingRoom(limits.calls(), limits.bytes(), refusals);
    forDecisions = new WaitingRoom(limits.calls(), limits.bytes() / 4, refusals);
    forReviews = new WaitingRoom(limits.calls(), limits.bytes() / 4, refusals);
  }

  /** How many calls it has refused because of load, whether with 429 or with a hold for QM. */
  public long refusedCalls() {
    return refusals.count();
  }

  @Override
  public void addTo(RoutesConfig routes, Access access) {
    routes.post("/v1/screen", waiting(access, forVerdicts, own::screen));
    routes.post("/v1/check", waiting(access, forDecisions, own::check));
    routes.post("/v1/review", waiting(access, forReviews, own::review));
    routes.post("/v1/score", waiting(access, forVerdicts, scorer::score));
    routes.post(
        "/beta/litellm_basic_guardrail_api", waiting(access, forVerdicts, guardrail::guard));
    routes.get("/v1/sandbox", context -> describeSandbox(context, access));
    routes.get("/v1/openapi.json", Gateway::describe);
  }

  private static Handler waiting(
      Access access, WaitingRoom room, Function<AgentCall, CompletableFuture<?>> route) {
    return context -> {
      Caller caller = access.require(context, TokenRole.AGENT);
      WaitingRoom.Seat seat = room.seatFor(context, caller.name());
      CompletableFuture<?> answer = null;
      try {
        answer = route.apply(new AgentCall(context, caller, seat));
      } finally {
        seat.parsed();
        if (answer == null) {
          seat.leave();
        }
      }
      CompletableFuture<?> left = answer.whenComplete((result, fault) -> seat.leave());
      context.future(
          () -> {
            // Writing blocks on a slow reader, so it belongs on the server's own threads.
            Executor server = context.req().getAsyncContext()::start;
            return left.handleAsync((result, fault) -> reply(context, result, fault), server);
          });
    };
  }

  private static Context reply(Context context, Object result, @Nullable Throwable fault) {
    if (fault != null) {
      Throwable cause = fault instanceof CompletionException ? fault.getCause() : fault;
      throw cause instanceof WeirException outage
          ? new Refusal(503, String.valueOf(outage.getMessage()))
          : new CompletionException(cause);
    }
    Optional<?> record = result instanceof Optional<?> maybe ? maybe : Optional.of(result);
    record.ifPresentOrElse(
        found -> Calls.reply(context, found), () -> context.status(HttpStatus.NO_CONTENT));
    return context;
  }

  private void describeSandbox(Context context, Access access) {
    String scope = access.require(context, TokenRole.AGENT).scopeFor(context.queryParam("scope"));
    Calls.reply(
        context,
        sandboxes
            .apply(scope)
            .orElseThrow(() -> new Refusal(400, "the scope is not listed in the policy")));
  }

  private static void describe(Context context) {
    context
        .contentType("application/json")
        .result(Objects.requireNonNull(Gateway.class.getResourceAsStream("openapi.json")));
  }
}
