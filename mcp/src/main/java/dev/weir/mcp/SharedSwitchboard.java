package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The one process for all requests that have no session, as from 2026-07-28 on. Two clients may use
 * the same id or progress token, so each request goes to the server under a number of its own.
 */
final class SharedSwitchboard extends Switchboard {
  private static final String SUBSCRIPTION = Rpc.META + "subscriptionId";

  private final MirroredHeaders mirrored;
  private final AtomicInteger numbers = new AtomicInteger();
  private final Map<JsonNode, Post> posts = new ConcurrentHashMap<>();

  private record Post(Reply reply, JsonNode id, JsonNode token, boolean wantsLogs) {}

  SharedSwitchboard(MirroredHeaders mirrored) {
    this.mirrored = mirrored;
  }

  void post(ObjectNode original, Reply reply) {
    JsonNode number = JsonNodeFactory.instance.numberNode(numbers.incrementAndGet());
    ObjectNode request = original.deepCopy().set("id", number);
    JsonNode meta = Rpc.meta(request);
    JsonNode token = meta.path("progressToken");
    replace(meta, "progressToken", number);
    posts.put(number, new Post(reply, Rpc.id(original), token, meta.has(Rpc.META + "logLevel")));
    toServer(Frame.of(request), reply.over());
    Workers.after(
        reply.over(),
        () -> {
          if (posts.remove(number) != null) {
            ObjectNode params = Json.object().set("requestId", number);
            toServer(Frame.of(Rpc.notification(Rpc.CANCELLED, params)), reply.over());
          }
        });
    if (ended().isDone()) {
      hangUp();
    }
  }

  @Override
  void route(Frame frame) {
    ObjectNode message = frame.first().deepCopy();
    boolean isResponse = Rpc.isResponse(message);
    JsonNode body = message.path(isResponse ? "result" : "params");
    Post post = isResponse ? posts.remove(Rpc.id(message)) : postFor(message);
    if (post == null) {
      return;
    }
    replace(body.path("_meta"), SUBSCRIPTION, post.id());
    if (isResponse) {
      mirrored.learn(message);
      post.reply().end(statusOf(message), Frame.of(message.set("id", post.id())));
    } else if (Rpc.method(message).equals(Rpc.CANCELLED)) {
      post.reply().end(202);
    } else {
      replace(body, "progressToken", post.token());
      post.reply().aside(Frame.of(message));
    }
  }

  @Override
  void hangUp() {
    posts
        .values()
        .forEach(
            post ->
                post.reply().refuse(502, post.id(), Rpc.INTERNAL_ERROR, "the server has ended"));
  }

  /** Null if that is unclear: one client must never get what was meant for another. */
  private @Nullable Post postFor(ObjectNode notification) {
    JsonNode params = notification.path("params");
    for (JsonNode number :
        List.of(
            params.path("_meta").path(SUBSCRIPTION),
            params.path("progressToken"),
            Rpc.cancelledBy(notification))) {
      if (!number.isMissingNode()) {
        return posts.get(number);
      }
    }
    List<Post> logging = posts.values().stream().filter(Post::wantsLogs).toList();
    return Rpc.method(notification).equals(Rpc.LOG) && logging.size() == 1 ? logging.get(0) : null;
  }

  private static void replace(JsonNode parent, String key, JsonNode value) {
    if (parent instanceof ObjectNode object && object.has(key) && !value.isMissingNode()) {
      object.set(key, value);
    }
  }

  private static int statusOf(ObjectNode response) {
    return switch (response.at("/error/code").asInt()) {
      case Rpc.METHOD_NOT_FOUND -> 404;
      case Rpc.PARSE_ERROR,
          Rpc.INVALID_REQUEST,
          Rpc.HEADER_MISMATCH,
          Rpc.MISSING_CAPABILITY,
          Rpc.UNSUPPORTED_VERSION ->
          400;
      default -> 200;
    };
  }
}
