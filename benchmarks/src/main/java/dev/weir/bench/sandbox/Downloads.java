package dev.weir.bench.sandbox;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Two servers on loopback, which answer {@code /N} with N MiB. */
final class Downloads {
  static final String ADDRESS = "127.0.0.2";

  private static final String PASSWORD = "throwaway";

  private Downloads() {}

  static String plain() throws IOException {
    return "http://" + start(HttpServer.create());
  }

  /** Its key is made in that folder, and signs its own certificate. */
  static String secure(Path folder) throws Exception {
    Path store = folder.resolve("keys.p12");
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=benchmark"));
    keytool.addAll(List.of("-storepass", PASSWORD, "-keystore", store.toString()));
    new ProcessBuilder(keytool).start().waitFor();
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return "https://" + start(server);
  }

  private static String start(HttpServer server) throws IOException {
    server.bind(new InetSocketAddress(ADDRESS, 0), 0);
    server.createContext("/", Downloads::answer);
    server.start();
    return ADDRESS + ":" + server.getAddress().getPort() + "/";
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      long mebibytes = Long.parseLong(exchange.getRequestURI().getPath().substring(1));
      byte[] block = new byte[1 << 18];
      exchange.sendResponseHeaders(200, mebibytes << 20);
      for (long i = 0; i < mebibytes * 4; i++) {
        exchange.getResponseBody().write(block);
      }
    }
  }
}
