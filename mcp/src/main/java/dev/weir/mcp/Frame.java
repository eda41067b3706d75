package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.verdicts.Text;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One line, body or event: a message, or a batch of them. It keeps its own text, which is what goes
 * on if nothing in it has changed. Nobody changes its messages in place.
 */
record Frame(String text, List<ObjectNode> messages, boolean isBatch) {
  static final int MAX_BYTES = 16 << 20;

  static Frame parse(String received) throws UnreadableFrame {
    String text = Text.withoutBom(received);
    JsonNode json = Json.parse(text);
    List<ObjectNode> messages =
        json instanceof ObjectNode message ? List.of(message) : Json.objectsIn(json);
    if (messages.isEmpty()) {
      throw UnreadableFrame.malformed(text, !json.isMissingNode());
    }
    // In valid JSON these are only white space, and to the next reader they would end the frame.
    return new Frame(text.replace('\r', ' ').replace('\n', ' '), messages, json.isArray());
  }

  static Frame of(ObjectNode message) {
    return new Frame(Json.write(message), List.of(message), false);
  }

  static Frame batch(List<ObjectNode> messages) {
    return new Frame(Json.write(Json.array().addAll(messages)), messages, true);
  }

  /** A server's frame. If it is unreadable: an error for whoever waits for it, or else null. */
  static @Nullable Frame fromServer(String text, Consumer<String> notes) {
    try {
      return parse(text);
    } catch (UnreadableFrame e) {
      notes.accept(e.describe("server"));
      return e.isResponse() ? e.error("server") : null;
    }
  }

  /** A frame of the same kind with these messages, or null if there are none. */
  @Nullable Frame with(List<ObjectNode> others) {
    if (others.isEmpty()) {
      return null;
    }
    if (others.equals(messages)) {
      return this;
    }
    return isBatch ? batch(others) : of(others.get(0));
  }

  ObjectNode first() {
    return messages.get(0);
  }

  boolean has(String method) {
    return messages.stream().anyMatch(message -> Rpc.method(message).equals(method));
  }

  List<JsonNode> requestIds() {
    return messages.stream().filter(Rpc::isRequest).map(Rpc::id).toList();
  }

  /** An error for each of its requests, or null if it has none. */
  @Nullable Frame failed(int code, String cause) {
    return with(requestIds().stream().map(id -> Rpc.error(id, code, cause)).toList());
  }
}
