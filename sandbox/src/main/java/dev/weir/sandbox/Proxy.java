package dev.weir.sandbox;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Executor;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.proxy.ProxyHandler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ConnectHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Promise;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Jetty's forward proxy and its tunnels, which dial only what {@link Egress} admits. */
final class Proxy {
  private static final int BUFFER_BYTES = 256 << 10;
  private static final int MAX_HEADER_BYTES = 64 << 10;
  private static final int CONNECT_MILLIS = 15_000;

  /** A connection may wait long for a reviewer or a server. It ends with the command. */
  private static final long IDLE_MILLIS = 24 * 3_600_000L;

  private Proxy() {}

  /** Serves a connection, and then the listener's, until that is closed. */
  static void serve(SocketChannel first, ServerSocketChannel listener, Egress egress)
      throws IOException {
    QueuedThreadPool threads = new QueuedThreadPool(64, 4);
    threads.setDaemon(true);
    threads.setStopTimeout(0);
    Server server =
        new Server(threads, null, new ArrayByteBufferPool.Quadratic(0, BUFFER_BYTES, 32));
    HttpConfiguration http = new HttpConfiguration();
    // A path is the server's to judge: npm, for one, asks for /@scope%2fname.
    http.setUriCompliance(UriCompliance.UNSAFE);
    http.setRequestHeaderSize(MAX_HEADER_BYTES);
    http.setMaxResponseHeaderSize(MAX_HEADER_BYTES);
    http.setSendServerVersion(false);
    http.setSendDateHeader(false);
    ServerConnector connector = new Portless(server, new HttpConnectionFactory(http));
    connector.setIdleTimeout(IDLE_MILLIS);
    server.addConnector(connector);
    server.setHandler(new Tunnels(egress, new Forwarder(egress, threads)));
    LifeCycle.start(server);
    try {
      for (SocketChannel next = first; ; next = listener.accept()) {
        next.configureBlocking(false);
        next.setOption(StandardSocketOptions.SO_SNDBUF, 4 * BUFFER_BYTES);
        connector.getSelectorManager().accept(next);
      }
    } finally {
      LifeCycle.stop(server);
    }
  }

  private static void fail(Response response, Callback callback, Throwable cause) {
    boolean refused = cause instanceof Refusal;
    response.setStatus(refused ? HttpStatus.FORBIDDEN_403 : HttpStatus.BAD_GATEWAY_502);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
    response.getHeaders().put(HttpHeader.CONNECTION, "close");
    String why = refused ? cause.getMessage() : "the host did not answer";
    Content.Sink.write(response, true, "weir: " + why + "\n", callback);
  }

  /** Jetty's connectors open their own sockets, but this one is handed its connections. */
  private static final class Portless extends ServerConnector {
    Portless(Server server, HttpConnectionFactory http) {
      super(server, 1, 1, http);
    }

    @Override
    public void open() {
      setAccepting(false);
    }
  }

  private static final class Tunnels extends ConnectHandler {
    private final Egress egress;

    Tunnels(Egress egress, Forwarder plain) {
      super(plain);
      this.egress = egress;
      setBufferSize(BUFFER_BYTES);
      setIdleTimeout(IDLE_MILLIS);
    }

    @Override
    protected void connectToServer(
        Request request, String host, int port, Promise<SocketChannel> promise) {
      try {
        promise.succeeded(dial(host, port));
      } catch (IOException | RuntimeException e) {
        promise.failed(e);
      }
    }

    @Override
    protected void onConnectFailure(
        Request request, Response response, Callback callback, Throwable cause) {
      fail(response, callback, cause);
    }

    private SocketChannel dial(String host, int port) throws IOException {
      for (InetSocketAddress address : egress.admit(host, port)) {
        SocketChannel channel = SocketChannel.open();
        try {
          channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
          channel.socket().connect(address, CONNECT_MILLIS);
          channel.configureBlocking(false);
          return channel;
        } catch (IOException e) {
          channel.close();
        }
      }
      throw new IOException("no address answered");
    }
  }

  private static final class Forwarder extends ProxyHandler.Forward {
    private final Egress egress;
    private final Executor threads;

    Forwarder(Egress egress, Executor threads) {
      this.egress = egress;
      this.threads = threads;
      setUseServerThreadPool(true);
      // Left unset, this is the machine's name, which takes a lookup.
      setViaHost("weir");
    }

    @Override
    protected void configureHttpClient(HttpClient client) {
      super.configureHttpClient(client);
      client.setByteBufferPool(getServer().getByteBufferPool());
      client.setResponseBufferSize(BUFFER_BYTES);
      client.setMaxRequestHeadersSize(MAX_HEADER_BYTES);
      client.setIdleTimeout(IDLE_MILLIS);
      client.setUserAgentField(null);
      client.setDefaultRequestContentType(null);
      client.setSocketAddressResolver(
          (host, port, context, promise) ->
              threads.execute(
                  () -> {
                    try {
                      promise.succeeded(egress.admit(host, port));
                    } catch (IOException | RuntimeException e) {
                      promise.failed(e);
                    }
                  }));
    }

    /** Servers are told nothing of the machine or its sockets. */
    @Override
    protected void addProxyHeaders(Request from, org.eclipse.jetty.client.Request to) {}

    @Override
    protected void onServerToProxyResponseFailure(
        Request request,
        org.eclipse.jetty.client.Request sent,
        org.eclipse.jetty.client.Response received,
        Response response,
        Callback callback,
        Throwable cause) {
      if (response.isCommitted()) {
        callback.failed(cause);
      } else {
        response.reset();
        fail(response, callback, cause);
      }
    }
  }
}
