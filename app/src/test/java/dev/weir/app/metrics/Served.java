package dev.weir.app.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.app.Weir;
import dev.weir.app.cli.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;

/** A command of {@code weir} that serves, on a thread of this JVM. */
record Served(Thread thread, String readyLine) {
  static Served start(String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PrintStream both = new PrintStream(out, true, UTF_8);
    Terminal terminal = new Terminal(InputStream.nullInputStream(), both, both, Map.of(), false);
    Thread thread = new Thread(() -> Weir.run(terminal, args), "weir-" + args[0]);
    thread.start();
    Endpoint.eventually()
        .until(() -> out.toString(UTF_8).matches("(?s).*ready .*\n") || !thread.isAlive());
    assertThat(out.toString(UTF_8)).contains("ready ");
    return new Served(thread, out.toString(UTF_8));
  }

  Endpoint endpoint() {
    return Endpoint.in(readyLine);
  }

  void stop() throws InterruptedException {
    thread.interrupt();
    thread.join(Endpoint.PATIENCE.toMillis());
  }
}
