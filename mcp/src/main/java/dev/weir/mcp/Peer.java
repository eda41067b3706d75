package dev.weir.mcp;

import java.util.concurrent.CompletableFuture;

/** A server as two streams of frames: these go to it, and its own go to a consumer. */
interface Peer extends AutoCloseable {
  /** Returns without waiting for the answer. */
  void send(Frame frame);

  /** Tells the server that nothing more will come. */
  void endInput();

  /** Ends, with an exit status, after the server's last frame has been handed over. */
  CompletableFuture<Integer> ended();

  @Override
  void close();
}
