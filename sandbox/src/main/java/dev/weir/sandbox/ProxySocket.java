package dev.weir.sandbox;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The socket that leads out of one sandbox. Most commands never connect, so the proxy behind it is
 * started only by the first connection.
 */
final class ProxySocket implements AutoCloseable {
  private static final int BACKLOG = 256;

  private final Path folder;
  private final ServerSocketChannel listener;

  private ProxySocket(Path folder, ServerSocketChannel listener) {
    this.folder = folder;
    this.listener = listener;
  }

  static ProxySocket open(Egress egress) throws IOException {
    ProxySocket socket =
        new ProxySocket(
            Files.createTempDirectory("weir-exec-"),
            ServerSocketChannel.open(StandardProtocolFamily.UNIX));
    socket.listener.bind(UnixDomainSocketAddress.of(socket.path()), BACKLOG);
    Thread thread = new Thread(() -> socket.serve(egress), "weir-exec-proxy");
    thread.setDaemon(true);
    thread.start();
    return socket;
  }

  Path path() {
    return folder.resolve("proxy");
  }

  @Override
  public void close() throws IOException {
    listener.close();
    Files.deleteIfExists(path());
    Files.deleteIfExists(folder);
  }

  private void serve(Egress egress) {
    try (listener;
        SocketChannel first = listener.accept()) {
      Proxy.serve(first, listener, egress);
    } catch (IOException e) {
      // The command has ended, and the listener was closed.
    }
  }
}
