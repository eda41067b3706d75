package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A server that is a child process, and speaks on its standard input and output. */
final class ProcessPeer implements Peer {
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final Process process;
  private final CompletableFuture<Integer> ended = new CompletableFuture<>();

  private ProcessPeer(Process process) {
    this.process = process;
  }

  /**
   * @throws UncheckedIOException if the command cannot be started
   */
  static ProcessPeer start(RelaySettings settings, Consumer<Frame> frames, Consumer<String> notes) {
    ProcessBuilder builder =
        new ProcessBuilder(settings.command()).redirectError(ProcessBuilder.Redirect.INHERIT);
    // The server is what is being screened, so it gets none of Weir's tokens.
    builder.environment().keySet().removeAll(Set.of("WEIR_TOKEN", "WEIR_URL", Listener.TOKEN));
    ProcessPeer peer;
    try {
      peer = new ProcessPeer(builder.start());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot start the server: " + e.getMessage(), e);
    }
    Workers.POOL.execute(() -> peer.read(frames, notes));
    return peer;
  }

  @Override
  public synchronized void send(Frame frame) {
    try {
      OutputStream in = process.getOutputStream();
      in.write(frame.text().getBytes(UTF_8));
      in.write('\n');
      in.flush();
    } catch (IOException e) {
      // A server that takes no input is of no more use. Its end fails what waits for it.
      Workers.POOL.execute(this::close);
    }
  }

  @Override
  public void endInput() {
    // Closing waits for any write, which a stuck server would never take.
    Workers.POOL.execute(
        () -> {
          try {
            process.getOutputStream().close();
          } catch (IOException e) {
            // It has gone already.
          }
        });
  }

  @Override
  public CompletableFuture<Integer> ended() {
    return ended;
  }

  /** Also ends the server's own children, since a runner such as npx may leave them behind. */
  @Override
  public void close() {
    List<ProcessHandle> family =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    endInput();
    Workers.await(process.onExit(), GRACE);
    family.forEach(ProcessHandle::destroy);
    Workers.await(process.onExit(), GRACE);
    family.forEach(ProcessHandle::destroyForcibly);
  }

  private void read(Consumer<Frame> frames, Consumer<String> notes) {
    try {
      new Lines(process.getInputStream(), false)
          .eachFrame(
              frames,
              fault -> {
                notes.accept(fault.describe("server"));
                if (fault.isResponse()) {
                  frames.accept(fault.error("server"));
                }
              });
    } finally {
      close();
      ended.complete(process.onExit().join().exitValue());
    }
  }
}
