package dev.weir.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Ticker;
import io.javalin.http.Context;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tokens that a server accepts. */
public final class Access {
  /** Shorter values are not masked, and could be guessed. */
  private static final int MIN_TOKEN_UNITS = 8;

  private static final String BEARER = "Bearer ";

  private final Map<String, Caller> callers;
  private final Guesses guesses = new Guesses(Ticker.systemTicker());

  /** Text to append when a token is refused for having the wrong role. */
  private final String hint;

  private Access(Map<String, Caller> callers, String hint) {
    this.callers = callers;
    this.hint = hint;
  }

  /**
   * Reads the configured tokens from the environment.
   *
   * @throws IllegalArgumentException naming the entry whose token is missing, short or repeated, or
   *     if tokens would cross a network in the clear
   */
  public static Access of(HttpConfig config, Map<String, String> env) {
    if (!config.tokenList().isEmpty() && !config.mayAcceptTokens()) {
      throw new IllegalArgumentException(
          "http.host is beyond loopback, so tokens and content would cross the network in the"
              + " clear; set http.tls, or http.expose_tokens_without_tls: true behind a proxy that"
              + " ends TLS");
    }
    Map<String, Caller> callers = new LinkedHashMap<>();
    for (TokenConfig entry : config.tokenList()) {
      String path = "http.tokens[" + callers.size() + "].token_env: " + entry.tokenEnv();
      String token = env.getOrDefault(entry.tokenEnv(), "").strip();
      if (token.length() < MIN_TOKEN_UNITS) {
        throw new IllegalArgumentException(
            path + (token.isEmpty() ? " is not set" : " must hold at least 8 characters"));
      }
      Caller caller =
          new Caller(
              entry.name(),
              Set.of(entry.role()),
              Objects.requireNonNullElse(entry.scopes(), List.of()),
              Objects.requireNonNullElse(entry.trustedSources(), List.of()));
      if (callers.put(token, caller) != null) {
        throw new IllegalArgumentException(path + " holds the same token as an earlier entry");
      }
    }
    return new Access(callers, "");
  }

  /** Accepts these random tokens, each for every scope. */
  public static Access of(IssuedTokens issued) {
    List<String> any = List.of(Caller.ANY);
    Map<String, Caller> callers = new LinkedHashMap<>();
    callers.put(
        issued.person(),
        new Caller("local", EnumSet.of(TokenRole.REVIEWER, TokenRole.ANALYST), any, any));
    if (issued.agent() != null) {
      callers.put(issued.agent(), new Caller("local-agent", Set.of(TokenRole.AGENT), any, any));
    }
    return new Access(
        callers,
        "; the ready line has an agent's after agent-token=, and a person's after #token=");
  }

  public boolean isEmpty() {
    return callers.isEmpty();
  }

  /**
   * Returns the caller, who must have one of these roles.
   *
   * @throws Refusal 401 with no valid token, and 403 with another role's, and 429 after many wrong
   *     ones
   */
  public Caller require(Context context, TokenRole... anyOf) {
    String token = presented(context);
    Caller caller = find(token);
    if (!guesses.admit(context.req().getRemoteAddr(), token, caller != null)) {
      context.header("Retry-After", String.valueOf(Guesses.WINDOW.toSeconds()));
      throw new Refusal(429, "too many wrong tokens have come from this address; wait a minute");
    }
    if (caller == null) {
      context.header("WWW-Authenticate", "Bearer");
      throw new Refusal(401, "send a valid token in x-api-key, or as a bearer");
    }
    if (Arrays.stream(anyOf).noneMatch(caller.roles()::contains)) {
      throw new Refusal(
          403,
          Arrays.stream(anyOf)
              .map(TokenRole::wireName)
              .collect(Collectors.joining(" or ", "this needs a token with the role ", hint)));
    }
    return caller;
  }

  /** Compares with every token in constant time, so that timing reveals none of them. */
  private @Nullable Caller find(String presented) {
    byte[] given = presented.getBytes(UTF_8);
    Caller found = null;
    for (Map.Entry<String, Caller> entry : callers.entrySet()) {
      if (MessageDigest.isEqual(given, entry.getKey().getBytes(UTF_8))) {
        found = entry.getValue();
      }
    }
    return found;
  }

  private static String presented(Context context) {
    String key = context.header("x-api-key");
    if (key != null) {
      return key.strip();
    }
    String authorization = Objects.requireNonNullElse(context.header("Authorization"), "");
    return authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? authorization.substring(BEARER.length()).strip()
        : "";
  }
}
