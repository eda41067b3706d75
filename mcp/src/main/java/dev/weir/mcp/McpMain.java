package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** {@code weir mcp} as the launcher starts it: from this jar, without the rest of Weir's. */
public final class McpMain {
  private static final int FAILED = 2;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}]");

  private McpMain() {}

  public static void main(String[] args) throws InterruptedException {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    // Standard output is for the protocol alone.
    System.setOut(System.err);
    System.exit(run(List.of(args), System.getenv(), System.in, out, System.err));
  }

  /**
   * Runs a relay until its client or its server ends, or with {@code --listen}, until a signal.
   *
   * @return the server's exit status if it ended first; 2 if the relay could not start; else 0
   */
  public static int run(
      List<String> args, Map<String, String> env, InputStream in, PrintStream out, PrintStream err)
      throws InterruptedException {
    Consumer<String> notes =
        line -> err.println("weir mcp: " + UNPRINTABLE.matcher(line).replaceAll(" "));
    RelaySettings settings;
    try {
      settings = Arguments.parse(args, env);
    } catch (IllegalArgumentException e) {
      notes.accept(e.getMessage() + "; see weir mcp --help");
      return FAILED;
    }
    try (Relay relay = new Relay(settings, notes)) {
      Runtime.getRuntime().addShutdownHook(new Thread(relay::close));
      if (settings.port() == null) {
        return relay.serve(in, out);
      }
      out.println("ready url=" + relay.listen());
      out.flush();
      new CountDownLatch(1).await();
      return 0;
    } catch (UncheckedIOException e) {
      notes.accept(String.valueOf(e.getMessage()));
      return FAILED;
    }
  }
}
