package dev.weir.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Joins a client's stream of frames to a server's, through a conversation. Frames keep their order,
 * but none waits behind a call that waits for a reviewer, or behind a result that is being
 * screened.
 */
final class Bridge implements AutoCloseable {
  private static final Duration LAST_ANSWERS = Duration.ofSeconds(30);
  private static final Duration LOOK_AGAIN = Duration.ofMillis(20);

  private final Conversation conversation;
  private final Consumer<Frame> client;
  private final Lane up = new Lane();
  private final Lane down = new Lane();
  private final CompletableFuture<Peer> server = new CompletableFuture<>();
  private final CompletableFuture<Integer> ended;

  /**
   * @param opener starts the server's side, given where its frames go
   */
  Bridge(
      Conversation conversation, Function<Consumer<Frame>, Peer> opener, Consumer<Frame> client) {
    this.conversation = conversation;
    this.client = client;
    server.complete(opener.apply(this::fromServer));
    this.ended = server.join().ended().thenApplyAsync(this::failUnanswered, Workers.POOL);
  }

  /**
   * @param gone ends if the client stops waiting for the answer
   */
  void fromClient(Frame frame, CompletableFuture<?> gone) {
    up.submit(
        frame.text().length(),
        turn -> {
          // A cancellation must find the call that it follows.
          if (!frame.has(Rpc.CALL)) {
            turn.await();
          }
          Conversation.Routed routed =
              conversation.fromClient(
                  frame, new Conversation.Client(client, turn::stepAside, gone));
          turn.await();
          deliver(routed);
        });
  }

  /** Ends with the server's exit status, once the client has all that the server said. */
  CompletableFuture<Integer> ended() {
    return ended;
  }

  /** The client has said all. Returns once it has its answers, and the server has ended. */
  void finish() {
    conversation.stopWaiting();
    up.drain();
    server.join().endInput();
    Instant limit = Instant.now().plus(LAST_ANSWERS);
    while (conversation.awaitsServer() && !ended.isDone() && Instant.now().isBefore(limit)) {
      Workers.await(ended, LOOK_AGAIN);
    }
    close();
    down.drain();
  }

  @Override
  public void close() {
    conversation.stopWaiting();
    server.join().close();
  }

  private void fromServer(Frame frame) {
    down.submit(
        frame.text().length(),
        turn -> {
          if (conversation.isContent(frame)) {
            turn.stepAside();
          }
          Conversation.Routed routed = conversation.fromServer(frame);
          turn.await();
          if (routed.forServer() == null) {
            deliver(routed);
          } else {
            // The server may be slow to read, and must not stop its own frames by that.
            Optional.ofNullable(routed.forClient()).ifPresent(client);
            turn.stepAside();
            server.join().send(routed.forServer());
          }
        });
  }

  private void deliver(Conversation.Routed routed) {
    Optional.ofNullable(routed.forClient()).ifPresent(client);
    Optional.ofNullable(routed.forServer()).ifPresent(server.join()::send);
  }

  private int failUnanswered(int status) {
    conversation.stopWaiting();
    up.drain();
    down.drain();
    for (JsonNode id : conversation.unanswered()) {
      String cause = "the server ended with status " + status + " before it answered";
      client.accept(Frame.of(Rpc.error(id, Rpc.INTERNAL_ERROR, cause)));
    }
    return status;
  }
}
