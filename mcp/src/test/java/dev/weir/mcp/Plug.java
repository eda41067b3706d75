package dev.weir.mcp;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;

/** The server's process in tests. It joins its input and output to a socket, where a test plays. */
final class Plug {
  private Plug() {}

  static List<String> command(ServerSocket socket) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xint",
        "-XX:+UseSerialGC",
        "-cp",
        "target/test-classes",
        Plug.class.getName(),
        String.valueOf(socket.getLocalPort()));
  }

  public static void main(String[] args) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]));
    socket.setTcpNoDelay(true);
    new Thread(
            () -> {
              try {
                System.in.transferTo(socket.getOutputStream());
                socket.shutdownOutput();
              } catch (IOException e) {
                System.exit(1);
              }
            })
        .start();
    socket.getInputStream().transferTo(System.out);
    System.out.flush();
    System.exit(7);
  }
}
