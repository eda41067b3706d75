package dev.weir.hooks.connect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts {@code weir mcp} before the servers of an MCP configuration file.
 *
 * @param only the servers' names; with none, all of them
 */
public record McpServers(Launcher launcher, Set<String> only) {
  private static final List<String> SECTIONS = List.of("mcpServers", "servers", "mcp_servers");
  private static final List<String> URL_KEYS = List.of("url", "httpUrl", "serverUrl");

  /** Ways to sign in that the relay does not have. */
  private static final List<String> SIGN_IN_KEYS =
      List.of(
          "oauth",
          "auth",
          "authProviderType",
          "headersHelper",
          "bearer_token_env_var",
          "env_http_headers",
          "scopes");

  /** Holds the keys that a remote server had, for the way back. */
  private static final String UNDO = "WEIR_UNDO";

  /** A header's value goes in a variable, since every user can read a command line. */
  private static final String HEADER = "WEIR_HEADER_";

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  public Change wrap(Path file) {
    return change(file, true);
  }

  public Change undo(Path file) {
    return change(file, false);
  }

  private Change change(Path file, boolean wraps) {
    if (!Files.isRegularFile(file)) {
      throw new ConnectException(file + " is not a file");
    }
    return Change.of(file, (config, notes) -> edited(config, wraps, notes));
  }

  private Document edited(Document given, boolean wraps, List<String> notes) {
    Document config = given;
    Set<String> seen = new HashSet<>();
    for (String section : SECTIONS) {
      for (Map.Entry<String, JsonNode> server : given.tree().path(section).properties()) {
        String name = server.getKey();
        seen.add(name);
        if (server.getValue() instanceof ObjectNode now
            && (only.isEmpty() || only.contains(name))) {
          // Unwrapping first lets a wrapped server follow a moved launcher or a new scope.
          ObjectNode wanted =
              wraps ? rewrapped(name, now, section, notes) : unwrapped(now, section);
          config = updated(config, List.of(section, name), now, wanted);
        }
      }
    }
    for (String name : only) {
      if (!seen.contains(name)) {
        throw new ConnectException("it has no server named " + name);
      }
    }
    if (wraps && seen.isEmpty()) {
      throw new ConnectException("it has no servers under " + String.join(", ", SECTIONS));
    }
    return config;
  }

  /** Options that the user has added to a relay stay, unless it must be written anew. */
  private ObjectNode rewrapped(String name, ObjectNode server, String section, List<String> notes) {
    if (isWrapped(server)
        && server.path("command").asText().equals(launcher.path().toString())
        && optionValues(server, "--scope")
            .equals(launcher.scopeOption().stream().skip(1).toList())) {
      return server;
    }
    return wrapped(name, unwrapped(server, section), section, notes);
  }

  private ObjectNode wrapped(String name, ObjectNode plain, String section, List<String> notes) {
    ObjectNode server = plain.deepCopy();
    ArrayNode args = NODES.arrayNode().add("mcp").add("--name").add(name);
    launcher.scopeOption().forEach(args::add);
    String urlKey = URL_KEYS.stream().filter(plain::has).findFirst().orElse("");
    String type = plain.path("type").asText("");
    if (plain.path("command").isTextual()) {
      args.add("--").add(plain.get("command"));
      plain.path("args").forEach(args::add);
    } else if (urlKey.isEmpty() || !(type.isEmpty() || type.matches("(?i).*http"))) {
      notes.add(name + " is not wrapped: the relay speaks only stdio and Streamable HTTP");
      return plain;
    } else if (SIGN_IN_KEYS.stream().anyMatch(plain::has)) {
      notes.add(name + " is not wrapped: the relay signs in only with fixed headers");
      return plain;
    } else {
      args.add("--upstream").add(server.remove(urlKey));
      ObjectNode env = server.withObjectProperty("env").put(UNDO, (urlKey + " " + type).strip());
      int count = 0;
      for (Map.Entry<String, JsonNode> header : plain.path(headersKey(section)).properties()) {
        String variable = HEADER + ++count;
        args.add("--header").add(header.getKey() + ": ${" + variable + "}");
        env.set(variable, header.getValue());
      }
      server.remove(headersKey(section));
      if (count == 0) {
        notes.add(
            name
                + " has no headers. If it signs in with OAuth, which the relay cannot, unwrap it"
                + " with --undo --server "
                + name);
      }
      if (!type.isEmpty()) {
        server.put("type", "stdio");
      }
    }
    return server.put("command", launcher.path().toString()).set("args", args);
  }

  private ObjectNode unwrapped(ObjectNode wrapped, String section) {
    if (!isWrapped(wrapped)) {
      return wrapped;
    }
    ObjectNode server = wrapped.deepCopy().remove(List.of("command", "args"));
    List<String> upstream = optionValues(wrapped, "--upstream");
    if (upstream.isEmpty()) {
      List<JsonNode> args = wrapped.path("args").valueStream().toList();
      int at = args.indexOf(NODES.textNode("--")) + 1;
      server.set("command", args.get(at));
      if (at + 1 < args.size()) {
        server.putArray("args").addAll(args.subList(at + 1, args.size()));
      }
      return server;
    }
    ObjectNode env = server.withObjectProperty("env");
    String[] keys = env.path(UNDO).asText(server.has("type") ? "url http" : "url").split(" ", 2);
    env.remove(UNDO);
    server.put(keys[0], upstream.get(0));
    if (keys.length == 2) {
      server.put("type", keys[1]);
    }
    for (String header : optionValues(wrapped, "--header")) {
      int colon = header.indexOf(':');
      String value = header.substring(colon + 1).strip();
      JsonNode moved =
          value.matches("\\$\\{" + HEADER + "\\d+}")
              ? env.remove(value.substring(2, value.length() - 1))
              : null;
      server
          .withObjectProperty(headersKey(section))
          .set(
              header.substring(0, Math.max(0, colon)),
              moved != null ? moved : NODES.textNode(value));
    }
    return env.isEmpty() ? server.remove(List.of("env")) : server;
  }

  private boolean isWrapped(JsonNode server) {
    List<String> args = server.path("args").valueStream().map(JsonNode::asText).toList();
    int command = args.indexOf("--") + 1;
    return launcher.isWeir(server.path("command").asText())
        && args.indexOf("mcp") == 0
        && ((command > 0 && command < args.size())
            || !optionValues(server, "--upstream").isEmpty());
  }

  /** Of the relay's own options, which end where the server's command starts. */
  private static List<String> optionValues(JsonNode server, String option) {
    List<String> values = new ArrayList<>();
    JsonNode args = server.path("args");
    for (int i = 0; i + 1 < args.size() && !args.path(i).asText().equals("--"); i++) {
      if (args.path(i).asText().equals(option)) {
        values.add(args.path(i + 1).asText());
      }
    }
    return values;
  }

  private static String headersKey(String section) {
    return section.equals("mcp_servers") ? "http_headers" : "headers";
  }

  private static Document updated(
      Document given, List<String> path, JsonNode now, JsonNode wanted) {
    Document config = given;
    for (Map.Entry<String, JsonNode> field : wanted.properties()) {
      if (!field.getValue().equals(now.get(field.getKey()))) {
        config = config.with(List.of(path.get(0), path.get(1), field.getKey()), field.getValue());
      }
    }
    for (Map.Entry<String, JsonNode> field : now.properties()) {
      if (!wanted.has(field.getKey())) {
        config = config.without(List.of(path.get(0), path.get(1), field.getKey()));
      }
    }
    return config;
  }
}
