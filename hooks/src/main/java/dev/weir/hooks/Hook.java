package dev.weir.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.verdicts.Handover;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Answers one event of a coding agent. Agents go ahead when a hook fails or is late, so this one
 * always answers, within its own deadline, and holds the event if Weir did not judge it.
 */
public final class Hook {
  /** Long enough for a person to approve a call, or for Weir to read a long result whole. */
  public static final int DEFAULT_DEADLINE_SECONDS = 120;

  /** Lets a call that ends at the deadline name its own cause. */
  private static final int GRACE_MILLIS = 500;

  private static final int MAX_EVENT_BYTES = 32 << 20;
  private static final int MAX_LINE_UNITS = 1_000;

  private final Agent agent;
  private final @Nullable String scope;
  private final Duration deadline;
  private final Map<String, String> env;
  private volatile Event event = new Event(Json.object());

  /**
   * @param scope whose policy applies; without one, the token's first
   */
  public Hook(Agent agent, @Nullable String scope, Duration deadline, Map<String, String> env) {
    this.agent = agent;
    this.scope = scope;
    this.deadline = deadline;
    this.env = env;
  }

  /** One line of JSON for the agent: {@code {}} with no objection. */
  public String answer(InputStream in) {
    Instant end = Instant.now().plus(deadline);
    FutureTask<JsonNode> judging = new FutureTask<>(() -> judge(in, end));
    Thread thread = new Thread(judging, "weir-hook");
    thread.setDaemon(true);
    thread.start();
    JsonNode reply;
    try {
      reply = judging.get(deadline.toMillis() + GRACE_MILLIS, MILLISECONDS);
    } catch (ExecutionException e) {
      reply =
          e.getCause() instanceof CannotJudge cause
              ? hold(String.valueOf(cause.getMessage()), cause.forModel)
              : hold(String.valueOf(e.getCause()), "the hook failed");
    } catch (TimeoutException | InterruptedException e) {
      String late = "no answer came within " + deadline.toSeconds() + " s";
      reply = hold(late, late);
    }
    return new String(Json.bytes(reply), UTF_8);
  }

  /** Text from outside, made harmless for a terminal and short. */
  static String oneLine(String text) {
    String line = text.substring(0, Math.min(text.length(), MAX_LINE_UNITS));
    return line.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]", " ").strip();
  }

  private JsonNode judge(InputStream in, Instant end) throws IOException {
    byte[] json = in.readNBytes(MAX_EVENT_BYTES + 1);
    if (json.length > MAX_EVENT_BYTES) {
      throw new CannotJudge("the event is above 32 MiB");
    }
    event = new Event(Json.read(json));
    if (event.name().isEmpty()) {
      throw new CannotJudge("standard input is not a hook's event in JSON");
    }
    Gateway gateway = new Gateway(env, scope, event.session(), end);
    return new Judge(agent, event, gateway, env).objection().orElse(Json.object());
  }

  private JsonNode hold(String cause, String causeForModel) {
    Dialect dialect = agent.dialect();
    Event held = event;
    if (!cause.equals(causeForModel)) {
      System.err.println("weir: " + oneLine(cause));
    }
    return switch (dialect.momentOf(held)) {
      case BEFORE_TOOL -> dialect.deny(held, explain(causeForModel));
      case AFTER_TOOL ->
          dialect.withhold(held, Handover.HELD_NOTICE + " " + explain(causeForModel));
      default -> dialect.stop(held, explain(cause));
    };
  }

  private String explain(String cause) {
    return "Weir could not check this, so it is held: "
        + oneLine(cause)
        + ". To work without Weir, the user can run `weir connect "
        + agent
        + " --undo`, with --user if it was connected so.";
  }
}
