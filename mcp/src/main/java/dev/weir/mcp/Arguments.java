package dev.weir.mcp;

import static dev.weir.mcp.RelaySettings.require;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the arguments of {@code weir mcp}. Loading picocli would take a third of its start. */
final class Arguments {
  private static final Set<String> OPTIONS =
      Set.of(
          "--upstream",
          "--header",
          "--listen",
          "--name",
          "--scope",
          "--session",
          "--wait",
          "--timeout");
  private static final Pattern HEADER = Pattern.compile("([-!#$%&'*+.^_`|~\\w]+)\\s*:(.*)");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");
  private static final Set<String> HTTP_OWN =
      Set.of("connection", "content-length", "expect", "host", "upgrade", "transfer-encoding");

  /** Ends before the 60 s after which the official TypeScript client gives up on a call. */
  private static final String USUAL_WAIT = "50";

  private static final String USUAL_TIMEOUT = "30";

  private Arguments() {}

  /**
   * @throws IllegalArgumentException if they cannot be used; the message says why
   */
  static RelaySettings parse(List<String> args, Map<String, String> env) {
    Deque<String> rest = new ArrayDeque<>(args);
    Map<String, String> given = new HashMap<>();
    List<String> headers = new ArrayList<>();
    while (!rest.isEmpty() && rest.getFirst().startsWith("-")) {
      String[] option = rest.removeFirst().split("=", 2);
      if (option[0].equals("--")) {
        break;
      }
      require(OPTIONS.contains(option[0]), "unknown option " + option[0]);
      String value = option.length == 2 ? option[1] : rest.isEmpty() ? "" : rest.removeFirst();
      require(!value.isEmpty() && !value.equals("--"), option[0] + " needs a value");
      if (option[0].equals("--header")) {
        headers.add(value);
      } else {
        require(given.put(option[0], value) == null, option[0] + " is given twice");
      }
    }
    String upstream = given.get("--upstream");
    String port = given.get("--listen");
    return new RelaySettings(
        List.copyOf(rest),
        upstream == null ? null : url(upstream),
        headers(headers, env),
        port == null ? null : number(port, "--listen takes a port, such as 8430"),
        given.get("--name"),
        given.get("--scope"),
        given.get("--session"),
        seconds("--wait", given.getOrDefault("--wait", USUAL_WAIT)),
        seconds("--timeout", given.getOrDefault("--timeout", USUAL_TIMEOUT)),
        env);
  }

  /**
   * Reads lines of the form {@code Name: value}. {@code ${VARIABLE}} in a value is taken from the
   * environment, so that a token need not stand in the list of processes.
   */
  private static Map<String, String> headers(List<String> lines, Map<String, String> env) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line : lines) {
      Matcher header = HEADER.matcher(line.strip());
      require(header.matches(), "--header must be one line like 'Name: value'");
      String name = header.group(1);
      require(!HTTP_OWN.contains(name.toLowerCase(Locale.ROOT)), "--header cannot set " + name);
      String value =
          VARIABLE
              .matcher(header.group(2))
              .replaceAll(
                  variable -> {
                    String found = env.getOrDefault(variable.group(1), "").strip();
                    require(!found.isEmpty(), "--header needs " + variable.group() + " to be set");
                    return Matcher.quoteReplacement(found);
                  })
              .strip();
      require(value.matches("[\\t -~]*"), "the value of --header " + name + " must be ASCII text");
      headers.merge(name, value, (first, next) -> first + ", " + next);
    }
    return headers;
  }

  private static URI url(String text) {
    try {
      return new URI(text.strip());
    } catch (URISyntaxException e) {
      // The whole message would quote the URL, which may hold a key.
      throw new IllegalArgumentException("--upstream is no URL: " + e.getReason());
    }
  }

  private static Duration seconds(String option, String text) {
    return Duration.ofSeconds(number(text, option + " takes a number of seconds, such as 60"));
  }

  private static int number(String text, String otherwise) {
    require(text.matches("[0-9]{1,6}"), otherwise);
    return Integer.parseInt(text);
  }
}
