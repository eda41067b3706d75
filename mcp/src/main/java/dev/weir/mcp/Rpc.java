package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** Reads and makes single JSON-RPC messages. */
final class Rpc {
  static final int PARSE_ERROR = -32700;
  static final int INVALID_REQUEST = -32600;
  static final int METHOD_NOT_FOUND = -32601;
  static final int INVALID_PARAMS = -32602;
  static final int INTERNAL_ERROR = -32603;
  static final int HEADER_MISMATCH = -32020;
  static final int MISSING_CAPABILITY = -32021;
  static final int UNSUPPORTED_VERSION = -32022;

  static final String INITIALIZE = "initialize";
  static final String CALL = "tools/call";
  static final String LISTEN = "subscriptions/listen";
  static final String CANCELLED = "notifications/cancelled";
  static final String PROGRESS = "notifications/progress";
  static final String LOG = "notifications/message";

  /** The start of the protocol's own keys in {@code _meta}. */
  static final String META = "io.modelcontextprotocol/";

  private Rpc() {}

  /** Empty for a response. */
  static String method(JsonNode message) {
    return message.path("method").asText("");
  }

  static boolean isRequest(JsonNode message) {
    return message.has("method") && message.hasNonNull("id");
  }

  static boolean isResponse(JsonNode message) {
    return !message.has("method");
  }

  static JsonNode id(JsonNode message) {
    return message.path("id");
  }

  static JsonNode meta(JsonNode message) {
    return message.path("params").path("_meta");
  }

  /** The version that a request names. Only those of 2026-07-28 and later do. */
  static @Nullable String version(JsonNode request) {
    return meta(request).path(META + "protocolVersion").textValue();
  }

  /** The id of the request that a message cancels, or the missing node. */
  static JsonNode cancelledBy(JsonNode message) {
    return method(message).equals(CANCELLED)
        ? message.path("params").path("requestId")
        : MissingNode.getInstance();
  }

  static ObjectNode notification(String method, ObjectNode params) {
    return envelope().put("method", method).set("params", params);
  }

  static ObjectNode result(JsonNode id, ObjectNode result) {
    return envelope().<ObjectNode>set("id", id).set("result", result);
  }

  static ObjectNode error(JsonNode id, int code, String text) {
    ObjectNode message = envelope().set("id", id.isMissingNode() ? NullNode.getInstance() : id);
    message.putObject("error").put("code", code).put("message", text);
    return message;
  }

  /** It has no structured content, which clients would check against the tool's output schema. */
  static ObjectNode toolError(String text, boolean modern) {
    ObjectNode result = Json.object();
    result.putArray("content").addObject().put("type", "text").put("text", text);
    result.put("isError", true);
    return modern ? result.put("resultType", "complete") : result;
  }

  private static ObjectNode envelope() {
    return Json.object().put("jsonrpc", "2.0");
  }
}
