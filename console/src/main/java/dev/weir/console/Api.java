package dev.weir.console;

import static dev.weir.server.TokenRole.ANALYST;
import static dev.weir.server.TokenRole.REVIEWER;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.server.Access;
import dev.weir.server.Calls;
import dev.weir.server.Refusal;
import dev.weir.server.Routes;
import dev.weir.server.TokenRole;
import dev.weir.verdicts.Request;
import dev.weir.verdicts.Review;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Handler;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes under {@code /api/}, each with the roles that may call it. An agent may call none. */
record Api(
    Overview overview,
    Health health,
    ReviewQueue queue,
    AuditReader auditReader,
    Reviews reviews,
    Releases releases,
    Rescreens rescreens,
    Grants grants,
    Labels labels,
    History history,
    Comparisons comparisons,
    Trial trial)
    implements Routes {

  private record Me(String name, List<TokenRole> roles, List<String> scopes) {}

  private record Shown(
      Hold hold,
      @Nullable Content content,
      boolean agedOut,
      @Nullable Review review,
      @Nullable String flaggedBy) {}

  private record Settled(@JsonUnwrapped Review review, Releases.@Nullable Release release) {}

  private record Lost(String error, Review review) {}

  private record Labelling(
      @Nullable List<Labels.Asked> labels, @JsonProperty("dry_run") boolean dryRun) {}

  @Override
  public void addTo(RoutesConfig routes, Access access) {
    routes.get("/api/me", answer(access, this::me, REVIEWER, ANALYST));
    routes.get("/api/overview", answer(access, this::figures, REVIEWER, ANALYST));
    routes.get("/api/health", answer(access, this::checks, REVIEWER, ANALYST));
    routes.get("/api/recent", answer(access, this::recent, REVIEWER, ANALYST));
    routes.get("/api/history", answer(access, this::story, REVIEWER, ANALYST));
    routes.get("/api/content", answer(access, this::content, REVIEWER, ANALYST));
    routes.get("/api/queue", answer(access, this::waiting, REVIEWER));
    routes.get("/api/hold", answer(access, this::hold, REVIEWER));
    routes.post("/api/reviews", answer(access, this::review, REVIEWER));
    routes.post("/api/rescreen", answer(access, this::rescreen, REVIEWER));
    routes.get("/api/grants", answer(access, this::granted, REVIEWER));
    routes.get("/api/grants/ended", answer(access, this::ended, REVIEWER));
    routes.post("/api/grants/expiry", answer(access, this::expire, REVIEWER));
    routes.delete("/api/grants/{key}", answer(access, this::revoke, REVIEWER));
    routes.get("/api/comparison", answer(access, this::comparison, ANALYST));
    routes.get("/api/comparison/pairs", answer(access, this::pairs, ANALYST));
    routes.get("/api/comparison/requests", answer(access, this::compared, ANALYST));
    routes.post("/api/labels", answer(access, this::label, ANALYST));
    routes.post(
        "/api/try",
        http -> {
          ApiRequest call = new ApiRequest(http, access.require(http, REVIEWER, ANALYST));
          var result = trial.screen(call.caller(), call.body(Trial.Asked.class, Request.MAX_BYTES));
          http.future(() -> result.thenAccept(found -> Calls.reply(http, found)));
        });
  }

  private static Handler answer(
      Access access, Function<ApiRequest, Object> route, TokenRole... roles) {
    return http -> {
      try {
        Calls.reply(http, route.apply(new ApiRequest(http, access.require(http, roles))));
      } catch (ConsoleException e) {
        throw new Refusal(503, String.valueOf(e.getMessage()));
      }
    };
  }

  private Me me(ApiRequest call) {
    List<TokenRole> roles = call.caller().roles().stream().sorted().toList();
    return new Me(call.caller().name(), roles, overview.scopes(call.scopeFilter()));
  }

  private Object figures(ApiRequest call) {
    return overview.of(call.filter());
  }

  private Object checks(ApiRequest call) {
    return Map.of("checks", health.checks(call.scopeFilter()));
  }

  private Object recent(ApiRequest call) {
    return history.recent(call.filter(), call.param("after"), call.limit());
  }

  private Object story(ApiRequest call) {
    return history.of(call.filter(), call.target());
  }

  private Object content(ApiRequest call) {
    return history.content(call.scopeFilter(), call.target());
  }

  private Object waiting(ApiRequest call) {
    if ("true".equals(call.param("fresh"))) {
      queue.catchUp();
    }
    ReviewQueue.Listing listing =
        new ReviewQueue.Listing(
            call.filter(), "true".equals(call.param("cuts")), call.instant("unanswered_since"));
    String around = call.around();
    return around == null
        ? queue.page(listing, call.param("after"), call.limit())
        : queue.around(listing, around, call.limit());
  }

  private Shown hold(ApiRequest call) {
    Hold hold = queue.find(call.scopeFilter(), call.target());
    Optional<Content> content = auditReader.show(call.scopeFilter(), hold);
    Review review = queue.reviewOf(hold).orElse(null);
    return new Shown(
        hold, content.orElse(null), content.isEmpty(), review, queue.flaggedBy(hold).orElse(null));
  }

  private Object review(ApiRequest call) {
    Reviews.Asked asked = call.body(Reviews.Asked.class);
    Reviews.Result result = reviews.settle(ScopeFilter.of(call.caller(), asked.scope()), asked);
    Review review = result.review();
    if (result.first()) {
      boolean approved = review.outcome() == Review.Outcome.APPROVED;
      return new Settled(review, approved ? releases.await(result.hold()).orElse(null) : null);
    }
    call.http().status(409);
    String outcome = review.outcome() == Review.Outcome.APPROVED ? "approved" : "denied";
    return new Lost(
        review.reviewer() + " has already " + outcome + " it, and the first review stands", review);
  }

  private Object rescreen(ApiRequest call) {
    Rescreens.Asked asked = call.body(Rescreens.Asked.class);
    return rescreens.settle(ScopeFilter.of(call.caller(), asked.scope()), asked);
  }

  private Object granted(ApiRequest call) {
    return Map.of("grants", grants.list(call.filter()));
  }

  private Object ended(ApiRequest call) {
    return Map.of("revocations", grants.ended(call.filter()));
  }

  private Object expire(ApiRequest call) {
    return grants.expire(call.scopeFilter(), call.body(Grants.Expiry.class));
  }

  private Object revoke(ApiRequest call) {
    return grants.revoke(call.scopeFilter(), call.http().pathParam("key"));
  }

  private Object comparison(ApiRequest call) {
    return comparisons.figures(call.filter(), call.required("pair"), call.trials());
  }

  private Object pairs(ApiRequest call) {
    return Map.of("pairs", comparisons.pairs(call.scopeFilter()));
  }

  private Object compared(ApiRequest call) {
    String show = Objects.requireNonNullElse(call.param("show"), "disagreements");
    return comparisons.requests(
        call.filter(), call.required("pair"), show, call.around(), call.limit());
  }

  private Object label(ApiRequest call) {
    Labelling body = call.body(Labelling.class);
    List<Labels.Asked> asked = body.labels();
    if (asked == null
        || asked.size() > Labels.MAX_IN_ONE_CALL
        || asked.stream().anyMatch(Objects::isNull)) {
      throw new Refusal(400, "labels must be a list of at most 1000 objects");
    }
    return Map.of("results", labels.apply(call.caller(), asked, body.dryRun()));
  }
}
