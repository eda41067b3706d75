package dev.weir.bench.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Pattern;

/** Two servers that start and answer at once. The text of each result starts with the call's id. */
final class Servers implements AutoCloseable {
  static final String INSTRUCTIONS = "These tools read the harbour's reports.";

  private static final String GREETING =
      "{\"jsonrpc\":\"2.0\",\"id\":%s,\"result\":{\"protocolVersion\":\"2025-11-25\",\"instructions\":\""
          + INSTRUCTIONS
          + "\",\"capabilities\":{\"tools\":{}},\"serverInfo\":{\"name\":\"bench\",\"version\":\"1\"}}}\n";
  private static final String SCRIPT =
      """
      while read -r line; do
        id=${line#*\\"id\\":}
        id=${id%%,*}
        case $line in
          *initialize*) printf "$1" "$id" ;;
          *) printf "$2" "$id" "$id" ;;
        esac
      done""";
  private static final Pattern ID = Pattern.compile("\"id\":(-?\\d+)");

  private final String result;
  private final HttpServer web;

  Servers(String text) throws IOException {
    result =
        "{\"jsonrpc\":\"2.0\",\"id\":%s,\"result\":{\"content\":[{\"type\":\"text\",\"text\":\"%s "
            + text
            + "\"}]}}\n";
    System.setProperty("sun.net.httpserver.nodelay", "true");
    web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    web.createContext("/", this::answer);
    web.start();
  }

  /** The arguments that name the server to the relay. */
  List<String> stdio() {
    return List.of("--", "sh", "-c", SCRIPT, "server", GREETING, result);
  }

  List<String> http() {
    return List.of("--upstream", "http://127.0.0.1:" + web.getAddress().getPort() + "/mcp");
  }

  @Override
  public void close() {
    web.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    String id = ID.matcher(request).results().findFirst().orElseThrow().group(1);
    byte[] body =
        (request.contains("initialize") ? GREETING : result).replace("%s", id).getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
