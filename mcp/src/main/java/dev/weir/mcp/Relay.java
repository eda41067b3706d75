package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Stands between MCP clients and one server. It has Weir check each tool call and screen all that
 * the server says, and passes on unchanged what Weir lets through. When Weir is away, it holds.
 */
final class Relay implements AutoCloseable {
  private final RelaySettings settings;
  private final Gateway gateway;
  private final Guards guards;
  private final Sessions sessions;
  private final List<Runnable> closers = new CopyOnWriteArrayList<>();

  /**
   * @param notes gets a line for a person about each thing that is held
   */
  Relay(RelaySettings settings, Consumer<String> notes) {
    this.settings = settings;
    this.gateway = new Gateway(settings);
    this.guards = Guards.of(settings, gateway, notes);
    this.sessions = Sessions.of(settings);
    Workers.POOL.execute(() -> gateway.prepare(notes));
  }

  /**
   * Serves one client until it closes its stream, or the server ends.
   *
   * @return the server's exit status if it ended first, and else 0
   * @throws UncheckedIOException if the server cannot be started
   */
  int serve(InputStream in, PrintStream out) {
    CompletableFuture<Integer> done = new CompletableFuture<>();
    Consumer<Frame> client = frame -> write(frame, out, done);
    Bridge bridge = new Bridge(new Conversation(guards, sessions.shared()), this::open, client);
    closers.add(bridge::close);
    AtomicBoolean isFinishing = new AtomicBoolean();
    Workers.after(
        bridge.ended(), () -> done.complete(isFinishing.get() ? 0 : bridge.ended().join()));
    Workers.POOL.execute(
        () -> {
          try {
            new Lines(in, false)
                .eachFrame(
                    frame -> bridge.fromClient(frame, new CompletableFuture<>()),
                    fault -> {
                      if (fault.isResponse()) {
                        bridge.fromClient(fault.error("client"), done);
                      } else {
                        client.accept(fault.error("client"));
                      }
                    });
            isFinishing.set(true);
            bridge.finish();
          } finally {
            done.complete(0);
          }
        });
    return done.join();
  }

  /**
   * Serves Streamable HTTP on loopback until it is closed.
   *
   * @return the endpoint's URL
   * @throws UncheckedIOException if the port is taken, or the server cannot be started
   */
  String listen() {
    Endpoint endpoint =
        settings.upstream() == null
            ? new ProcessHost(guards, sessions)
            : new HttpProxy(
                guards, new Upstream(settings.upstream(), settings.headers()), sessions);
    closers.add(endpoint::close);
    Listener listener =
        new Listener(Objects.requireNonNullElse(settings.port(), 0), endpoint, settings.env());
    closers.add(0, listener::close);
    return listener.url();
  }

  /** Ends the servers that it started. */
  @Override
  public void close() {
    closers.forEach(Runnable::run);
    gateway.close();
  }

  private Peer open(Consumer<Frame> frames) {
    return settings.upstream() == null
        ? ProcessPeer.start(settings, frames, guards.notes())
        : new HttpPeer(
            new Upstream(settings.upstream(), settings.headers()), frames, guards.notes());
  }

  private synchronized void write(Frame frame, PrintStream out, CompletableFuture<Integer> done) {
    out.writeBytes(frame.text().getBytes(UTF_8));
    out.write('\n');
    // This flushes, and tells whether the client has gone.
    if (out.checkError()) {
      done.complete(0);
    }
  }
}
