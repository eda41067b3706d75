package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** One end of a stream of lines, played by a test. In what it sends, ' stands for ". */
final class Side implements AutoCloseable {
  private final Socket socket;
  private final BufferedReader lines;

  Side(Socket socket) throws IOException {
    this.socket = socket;
    socket.setSoTimeout((int) TestWeir.PATIENCE.toMillis());
    socket.setTcpNoDelay(true);
    this.lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
  }

  static ServerSocket listen() throws IOException {
    ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    socket.setSoTimeout((int) TestWeir.PATIENCE.toMillis());
    return socket;
  }

  static String quoted(String json) {
    return json.replace('\'', '"');
  }

  static JsonNode json(String json) {
    JsonNode parsed = Json.parse(quoted(json));
    assertThat(parsed.isMissingNode()).as(json).isFalse();
    return parsed;
  }

  static String request(Object id, String method, String params) {
    return "{'jsonrpc':'2.0','id':%s,'method':'%s','params':%s}".formatted(id, method, params);
  }

  static String result(Object id, String result) {
    return "{'jsonrpc':'2.0','id':%s,'result':%s}".formatted(id, result);
  }

  static String notification(String method, String params) {
    return "{'jsonrpc':'2.0','method':'notifications/%s','params':%s}".formatted(method, params);
  }

  static String textResult(String text) {
    return "{'content':[{'type':'text','text':'" + text + "'}]}";
  }

  /** The {@code _meta} of a request of 2026-07-28, with further fields. */
  static String modern(String more) {
    return "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
        + "'io.modelcontextprotocol/clientCapabilities':{}"
        + more
        + "}";
  }

  void send(String line) throws IOException {
    socket.getOutputStream().write((quoted(line) + "\n").getBytes(UTF_8));
  }

  String line() throws IOException {
    return lines.readLine();
  }

  JsonNode next() throws IOException {
    return Json.parse(line());
  }

  /** Passes over progress and other notifications. */
  JsonNode nextResponse() throws IOException {
    JsonNode message = next();
    return Rpc.isResponse(message) ? message : nextResponse();
  }

  void endOutput() throws IOException {
    socket.shutdownOutput();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
