package dev.weir.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where Weir's gateway is, and an agent's token for it. No message quotes the token.
 *
 * <p>A hook loads this class on every tool call, so it uses no JSON library, regular expression or
 * lambda.
 */
public final class GatewayLink {
  /** What to tell a person when Weir is away. */
  public static final String HOW_TO_START =
      "start it with `weir dev`, or set WEIR_URL and WEIR_TOKEN to one that runs";

  private static final String URL = "WEIR_URL";
  private static final String TOKEN = "WEIR_TOKEN";

  private final String url;
  private final String token;

  /** Present if {@code weir dev}'s file had a part in it. */
  private final @Nullable Map<String, String> foundIn;

  private GatewayLink(String url, String token, @Nullable Map<String, String> foundIn) {
    this.url = checkedUrl(url.strip());
    this.token = checkedToken(token.strip());
    this.foundIn = foundIn;
  }

  /**
   * A link to the gateway at a URL such as {@code http://127.0.0.1:8420}.
   *
   * @throws WeirException if either cannot be used
   */
  public static GatewayLink of(String url, String token) {
    return new GatewayLink(url, token, null);
  }

  /**
   * From {@code WEIR_URL} and {@code WEIR_TOKEN}, or else from the {@linkplain #file file} that
   * {@code weir dev} writes. The file's token is never sent to another URL than the file's.
   *
   * @throws WeirException if neither names a gateway; the message says how to start one
   */
  public static GatewayLink find(Map<String, String> env) {
    String url = value(env, URL);
    String token = value(env, TOKEN);
    if (!url.isEmpty() && !token.isEmpty()) {
      return of(url, token);
    }
    GatewayLink dev = read(env);
    if (!url.isEmpty() && (dev == null || !dev.url.equals(checkedUrl(url)))) {
      throw WeirException.outage("WEIR_URL is set, but WEIR_TOKEN is not; set both, or neither");
    }
    if (dev == null) {
      throw WeirException.outage(
          (token.isEmpty()
                  ? "Weir is not running; "
                  : "Weir is not running, or WEIR_URL is unset; ")
              + HOW_TO_START);
    }
    return new GatewayLink(dev.url, token.isEmpty() ? dev.token : token, env);
  }

  /**
   * {@code weir/agent.env} in {@code XDG_STATE_HOME}, or else in {@code ~/.local/state}. Empty if
   * these variables name no home.
   */
  public static Optional<Path> file(Map<String, String> env) {
    // The XDG specification has a relative path ignored.
    Path state = Path.of(value(env, "XDG_STATE_HOME"));
    if (!state.isAbsolute()) {
      String home = value(env, "HOME");
      state = Path.of(home.isEmpty() ? value(env, "USERPROFILE") : home).resolve(".local/state");
    }
    return state.isAbsolute() ? Optional.of(state.resolve("weir/agent.env")) : Optional.empty();
  }

  /** With no slash at its end. */
  public String url() {
    return url;
  }

  public String token() {
    return token;
  }

  /** The link as the {@linkplain #file file} holds it. */
  public String fileText() {
    return URL + "=" + url + "\n" + TOKEN + "=" + token + "\n";
  }

  /** Leaves out the token. */
  @Override
  public String toString() {
    return url;
  }

  /** Each start of {@code weir dev} makes a new token, and a stopped one's port is anyone's. */
  GatewayLink current() {
    return foundIn == null ? this : find(foundIn);
  }

  private static @Nullable GatewayLink read(Map<String, String> env) {
    Path file = file(env).orElse(null);
    if (file == null) {
      return null;
    }
    Map<String, String> lines = new HashMap<>();
    try {
      String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
      for (String line : text.split("\n", -1)) {
        int equals = line.indexOf('=');
        if (equals > 0) {
          lines.put(line.substring(0, equals).strip(), line.substring(equals + 1));
        }
      }
      return of(value(lines, URL), value(lines, TOKEN));
    } catch (NoSuchFileException e) {
      return null;
    } catch (IOException e) {
      throw new WeirException("cannot read " + file + ": " + e, e);
    } catch (WeirException e) {
      throw new WeirException(file + " is damaged (" + e.getMessage() + "); restart weir dev", e);
    }
  }

  private static String value(Map<String, String> variables, String name) {
    return variables.getOrDefault(name, "").strip();
  }

  private static String checkedUrl(String url) {
    try {
      URI uri = new URI(url);
      if (("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))
          && uri.getHost() != null
          && uri.getPort() <= 65_535
          && uri.getUserInfo() == null
          && uri.getQuery() == null
          && uri.getFragment() == null) {
        return url.endsWith("/") ? url.substring(0, url.length() - 1) : url;
      }
    } catch (URISyntaxException e) {
      // Refused below, unquoted, since a pasted sign-in link holds a person's token.
    }
    throw new WeirException("Weir's URL (WEIR_URL) must be like http://127.0.0.1:8420", null);
  }

  private static String checkedToken(String token) {
    boolean usable = !token.isEmpty();
    for (int i = 0; i < token.length(); i++) {
      usable &= token.charAt(i) >= ' ' && token.charAt(i) <= '~';
    }
    if (!usable) {
      throw new WeirException(
          "Weir's token (WEIR_TOKEN) must be one line of printable ASCII", null);
    }
    return token;
  }
}
