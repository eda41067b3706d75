package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The process of one client that keeps a session, as those of 2025-11-25 and earlier do. */
final class SessionSwitchboard extends Switchboard {
  private static final int MOST_KEPT = 64;

  private final List<Post> posts = new ArrayList<>();

  /** What the server said unasked while no stream was open. */
  private final Deque<Frame> kept = new ArrayDeque<>();

  private @Nullable Reply stream;
  private Instant lastUsed = Instant.now();

  /** A POST whose requests are not all answered. */
  private record Post(
      Reply reply, Set<JsonNode> ids, Set<JsonNode> tokens, @Nullable List<ObjectNode> batch) {}

  void post(Frame frame, Reply reply) {
    synchronized (this) {
      lastUsed = Instant.now();
      frame.messages().forEach(message -> settle(Rpc.cancelledBy(message), null));
      if (!frame.requestIds().isEmpty()) {
        Set<JsonNode> tokens = new HashSet<>();
        frame.messages().forEach(message -> tokens.add(Rpc.meta(message).path("progressToken")));
        Set<JsonNode> ids = new HashSet<>(frame.requestIds());
        Post post = new Post(reply, ids, tokens, frame.isBatch() ? new ArrayList<>() : null);
        posts.add(post);
      }
    }
    toServer(frame, reply.over());
    if (frame.requestIds().isEmpty()) {
      reply.end(202);
    } else if (ended().isDone()) {
      hangUp();
    }
  }

  /** Makes this the stream for what the server says unasked. */
  synchronized void listen(Reply reply) {
    lastUsed = Instant.now();
    Optional.ofNullable(stream).ifPresent(old -> old.end(200));
    stream = reply;
    reply.beginStream();
    while (!kept.isEmpty()) {
      reply.event(Event.of(kept.remove()));
    }
  }

  /** Since when no response has been open. */
  synchronized Instant idleSince() {
    posts.removeIf(post -> post.reply().over().isDone());
    if (!posts.isEmpty() || isListening()) {
      lastUsed = Instant.now();
    }
    return lastUsed;
  }

  @Override
  synchronized void route(Frame frame) {
    ObjectNode message = frame.first();
    posts.removeIf(post -> post.reply().over().isDone());
    if (Rpc.isResponse(message)) {
      settle(Rpc.id(message), frame);
      return;
    }
    Reply reply = replyFor(message);
    if (reply != null) {
      reply.event(Event.of(frame));
    } else if (kept.add(frame) && kept.size() > MOST_KEPT) {
      kept.remove();
    }
  }

  @Override
  synchronized void hangUp() {
    posts.forEach(post -> post.reply().refuse(404, "the session's server has ended"));
    Optional.ofNullable(stream).ifPresent(open -> open.end(200));
  }

  /**
   * Over stdio only progress says which request it belongs to. A log line or a request of the
   * server's most likely belongs to the newest one, and goes with it so as to come before its
   * result.
   */
  private @Nullable Reply replyFor(ObjectNode message) {
    JsonNode token = message.at("/params/progressToken");
    Reply newest = null;
    for (Post post : posts) {
      if (post.reply().canStream()) {
        newest = post.reply();
        if (!token.isMissingNode() && post.tokens().contains(token)) {
          return newest;
        }
      }
    }
    boolean isPartOfWork = Rpc.isRequest(message) || Rpc.method(message).equals(Rpc.LOG);
    return isListening() && (newest == null || !isPartOfWork) ? stream : newest;
  }

  /**
   * @param response null for a request that was cancelled
   */
  private void settle(JsonNode id, @Nullable Frame response) {
    Post post = posts.stream().filter(each -> each.ids().contains(id)).findFirst().orElse(null);
    if (post == null) {
      return;
    }
    post.ids().remove(id);
    Frame last = response;
    if (post.batch() != null) {
      Optional.ofNullable(response).map(Frame::first).ifPresent(post.batch()::add);
      last = post.batch().isEmpty() ? null : Frame.batch(post.batch());
    }
    if (post.ids().isEmpty()) {
      posts.remove(post);
      if (last == null) {
        post.reply().end(202);
      } else {
        post.reply().end(200, last);
      }
    }
  }

  private boolean isListening() {
    return stream != null && !stream.over().isDone();
  }
}
