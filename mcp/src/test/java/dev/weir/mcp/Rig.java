package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A relay whose client and server a test plays. */
final class Rig implements AutoCloseable {
  final List<String> notes = new CopyOnWriteArrayList<>();
  final ServerSocket servers = Side.listen();
  Map<String, String> env = TestWeir.env();
  Map<String, String> headers = Map.of();
  Duration wait = TestWeir.PATIENCE;
  String scope = "holds";
  String name;
  URI upstream;

  Side client;
  Side server;
  CompletableFuture<Integer> status;
  private Relay relay;
  private int ids;

  Rig() throws IOException {}

  /** Starts the relay on stdio. */
  Rig serve() throws IOException {
    relay = newRelay(null);
    try (ServerSocket door = Side.listen()) {
      client = new Side(new Socket(door.getInetAddress(), door.getLocalPort()));
      Socket stdio = door.accept();
      stdio.setTcpNoDelay(true);
      InputStream in = stdio.getInputStream();
      PrintStream out = new PrintStream(stdio.getOutputStream(), false, UTF_8);
      status = CompletableFuture.supplyAsync(() -> relay.serve(in, out), Workers.POOL);
    }
    server = upstream == null ? nextServer() : null;
    return this;
  }

  /** Starts the relay on HTTP. */
  WebClient listen() throws IOException {
    relay = newRelay(0);
    WebClient web = new WebClient(URI.create(relay.listen()));
    server = upstream == null ? nextServer() : null;
    return web;
  }

  Side nextServer() throws IOException {
    return new Side(servers.accept());
  }

  /** What the client gets when the server answers its request with these fields. */
  JsonNode exchange(String method, String params, String fields) throws IOException {
    client.send(Side.request(++ids, method, params));
    server.send("{'jsonrpc':'2.0','id':%s,%s}".formatted(Rpc.id(server.next()), fields));
    return client.next();
  }

  JsonNode ask(String method, String result) throws IOException {
    return exchange(method, "{}", "'result':" + result);
  }

  /** The result that the client gets for a tool's. */
  JsonNode call(String result) throws IOException {
    return exchange(Rpc.CALL, "{'name':'look'}", "'result':" + result).path("result");
  }

  /** Frames keep their order, so if a ping is the next to arrive, nothing went before it. */
  void assertServerGotNothing() throws IOException {
    client.send(Side.request("'probe'", "ping", "{}"));
    assertThat(Rpc.method(server.next())).isEqualTo("ping");
    server.send(Side.result("'probe'", "{}"));
    assertThat(Rpc.id(client.nextResponse()).asText()).isEqualTo("probe");
  }

  @Override
  public void close() throws IOException {
    for (Side side : new Side[] {server, client}) {
      if (side != null) {
        side.close();
      }
    }
    servers.close();
    Optional.ofNullable(relay).ifPresent(Relay::close);
  }

  private Relay newRelay(Integer port) {
    List<String> command = upstream == null ? Plug.command(servers) : List.of();
    return new Relay(
        new RelaySettings(
            command,
            upstream,
            headers,
            port,
            name,
            scope,
            UUID.randomUUID().toString(),
            wait,
            TestWeir.PATIENCE,
            env),
        notes::add);
  }
}
