package dev.weir.mcp;

import java.util.concurrent.CompletableFuture;

/** One server process, and the HTTP responses that wait for what it says. */
abstract class Switchboard implements AutoCloseable {
  private final CompletableFuture<Bridge> bridge = new CompletableFuture<>();

  /**
   * @throws UncheckedIOException if the server cannot be started
   */
  final void start(Guards guards, String session) {
    bridge.complete(
        new Bridge(
            new Conversation(guards, session),
            frames -> ProcessPeer.start(guards.settings(), frames, guards.notes()),
            frame ->
                frame.messages().forEach(each -> route(frame.isBatch() ? Frame.of(each) : frame))));
    Workers.after(ended(), this::hangUp);
  }

  final CompletableFuture<Integer> ended() {
    return bridge.join().ended();
  }

  @Override
  public final void close() {
    bridge.join().close();
  }

  final void toServer(Frame frame, CompletableFuture<?> gone) {
    bridge.join().fromClient(frame, gone);
  }

  /** Takes one screened message to the response that it belongs in. */
  abstract void route(Frame frame);

  /** Ends every response, since the server has ended. */
  abstract void hangUp();
}
