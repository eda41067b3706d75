package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The headers that repeat parts of a request from 2026-07-28 on. A side that speaks stdio knows
 * nothing of them, so the relay writes or checks them in its place.
 */
final class MirroredHeaders {
  private static final Pattern NAME = Pattern.compile("[-!#$%&'*+.^_`|~0-9A-Za-z]{1,128}");
  private static final Pattern PLAIN = Pattern.compile("(?![ \\t])[\\t -~]*+(?<![ \\t])");
  private static final Pattern ENCODED = Pattern.compile("=\\?base64\\?(.*)\\?=");

  /** For each tool, where in its arguments each header's value stands. */
  private final Map<String, Map<String, String>> pointersByTool = Recent.map(4_096);

  /** Notes the parameters that the tools in a list want as headers. */
  void learn(JsonNode response) {
    for (JsonNode tool : response.at("/result/tools")) {
      Map<String, String> pointers = new HashMap<>();
      collect(tool.path("inputSchema"), "", pointers);
      pointersByTool.put(Recent.keyOf(tool.path("name").asText()), pointers);
    }
  }

  Map<String, String> of(ObjectNode request) {
    Map<String, String> headers = new HashMap<>();
    mirrored(request)
        .forEach(
            (name, value) -> {
              if (isPresent(value)) {
                headers.put(name, encode(textOf(value)));
              }
            });
    return headers;
  }

  /** The name of a header that is missing or says something else than the request, or null. */
  @Nullable String mismatch(ObjectNode request, Headers given) {
    for (Map.Entry<String, JsonNode> each : mirrored(request).entrySet()) {
      String header = given.getFirst(each.getKey());
      JsonNode value = each.getValue();
      if (header == null ? isPresent(value) : !says(decode(header.strip()), value)) {
        return each.getKey();
      }
    }
    return null;
  }

  private Map<String, JsonNode> mirrored(ObjectNode request) {
    JsonNode params = request.path("params");
    Map<String, JsonNode> values = new LinkedHashMap<>();
    values.put(Upstream.VERSION, Rpc.meta(request).path(Rpc.META + "protocolVersion"));
    values.put("Mcp-Method", request.path("method"));
    switch (Rpc.method(request)) {
      case Rpc.CALL, "prompts/get" -> values.put("Mcp-Name", params.path("name"));
      case "resources/read" -> values.put("Mcp-Name", params.path("uri"));
      case "tasks/get", "tasks/update", "tasks/cancel" ->
          values.put("Mcp-Name", params.path("taskId"));
      default -> {}
    }
    if (Rpc.method(request).equals(Rpc.CALL)) {
      pointersByTool
          .getOrDefault(Recent.keyOf(params.path("name").asText()), Map.of())
          .forEach((name, at) -> values.put("Mcp-Param-" + name, params.path("arguments").at(at)));
    }
    return values;
  }

  private static void collect(JsonNode schema, String pointer, Map<String, String> pointers) {
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      String at = pointer + "/" + property.getKey().replace("~", "~0").replace("/", "~1");
      String name = property.getValue().path("x-mcp-header").asText();
      if (NAME.matcher(name).matches()) {
        pointers.put(name, at);
      }
      collect(property.getValue(), at, pointers);
    }
  }

  private static boolean isPresent(JsonNode value) {
    return value.isValueNode() && !value.isNull();
  }

  private static String textOf(JsonNode value) {
    return value.isNumber() && value.canConvertToLong() && value.canConvertToExactIntegral()
        ? Long.toString(value.longValue())
        : value.asText();
  }

  private static boolean says(@Nullable String header, JsonNode value) {
    if (header == null || !isPresent(value)) {
      return false;
    }
    JsonNode number = value.isNumber() ? Json.parse(header) : MissingNode.getInstance();
    return number.isNumber()
        ? number.decimalValue().compareTo(value.decimalValue()) == 0
        : header.equals(value.asText());
  }

  private static String encode(String value) {
    return PLAIN.matcher(value).matches() && !ENCODED.matcher(value).matches()
        ? value
        : "=?base64?" + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + "?=";
  }

  private static @Nullable String decode(String header) {
    Matcher encoded = ENCODED.matcher(header);
    if (!encoded.matches()) {
      return PLAIN.matcher(header).matches() ? header : null;
    }
    try {
      String digits = encoded.group(1);
      return digits.length() % 4 == 0
          ? new String(Base64.getDecoder().decode(digits), UTF_8)
          : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
