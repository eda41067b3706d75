package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * A frame that cannot be screened, and so goes no further. Its id is found if that is possible, so
 * that nobody waits for it in vain. The message quotes none of it.
 */
final class UnreadableFrame extends IOException {
  private static final long serialVersionUID = 1L;

  private final int code;
  private transient JsonNode id = NullNode.getInstance();
  private boolean hasMethod;

  private UnreadableFrame(int code, String cause, InputStream bytes) {
    super(cause);
    this.code = code;
    try (JsonParser parser = new JsonFactory().createParser(bytes)) {
      parser.nextToken();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        JsonToken value = parser.nextToken();
        hasMethod |= key.equals("method");
        if (key.equals("id") && value == JsonToken.VALUE_STRING) {
          id = TextNode.valueOf(parser.getText());
        } else if (key.equals("id") && value == JsonToken.VALUE_NUMBER_INT) {
          id = Json.parse(parser.getText());
        }
        parser.skipChildren();
      }
    } catch (IOException e) {
      // What came before the fault is all that is known.
    }
  }

  static UnreadableFrame malformed(String text, boolean isJson) {
    return new UnreadableFrame(
        isJson ? Rpc.INVALID_REQUEST : Rpc.PARSE_ERROR,
        isJson
            ? "is no JSON-RPC message"
            : "is not JSON, has a key twice, or is more than " + Json.MAX_DEPTH + " levels deep",
        new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  static UnreadableFrame tooLarge(InputStream bytes) {
    return new UnreadableFrame(
        Rpc.INVALID_REQUEST, "is above " + (Frame.MAX_BYTES >> 20) + " MiB", bytes);
  }

  boolean isResponse() {
    return !id.isNull() && !hasMethod;
  }

  /** An error under its id. The sender is {@code client} or {@code server}. */
  Frame error(String sender) {
    return Frame.of(Rpc.error(id, isResponse() ? Rpc.INTERNAL_ERROR : code, describe(sender)));
  }

  String describe(String sender) {
    return "Weir dropped a message from the " + sender + " that " + getMessage();
  }
}
