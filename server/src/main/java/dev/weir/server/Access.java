package dev.weir.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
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
  private final @Nullable String signInToken;

  private Access(Map<String, Caller> callers, @Nullable String signInToken) {
    this.callers = callers;
    this.signInToken = signInToken;
  }

  /**
   * Reads the configured tokens from the environment.
   *
   * @throws IllegalArgumentException naming the entry whose token is missing, short or repeated
   */
  public static Access of(HttpConfig config, Map<String, String> env) {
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
    return new Access(callers, null);
  }

  /** One random token with every role and scope, for one person on their own machine. */
  public static Access forOnePerson() {
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    String token = "w" + Base64.getUrlEncoder().withoutPadding().encodeToString(random);
    List<String> any = List.of(Caller.ANY);
    return new Access(
        Map.of(token, new Caller("local", EnumSet.allOf(TokenRole.class), any, any)), token);
  }

  public boolean isEmpty() {
    return callers.isEmpty();
  }

  /** The random token, if there is one. Configured tokens are never shown. */
  public @Nullable String signInToken() {
    return signInToken;
  }

  /**
   * The caller, who has one of these roles.
   *
   * @throws Refusal 401 with no valid token, and 403 with another role's
   */
  public Caller require(Context context, TokenRole... anyOf) {
    Caller caller = find(presented(context));
    if (caller == null) {
      context.header("WWW-Authenticate", "Bearer");
      throw new Refusal(401, "send a valid token in x-api-key, or as a bearer");
    }
    if (Arrays.stream(anyOf).noneMatch(caller.roles()::contains)) {
      throw new Refusal(
          403,
          Arrays.stream(anyOf)
              .map(TokenRole::wireName)
              .collect(Collectors.joining(" or ", "this needs a token with the role ", "")));
    }
    return caller;
  }

  /** Compares with every token, in time that tells nothing of them. */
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
