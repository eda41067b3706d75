package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.verdicts.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads one of a command's outputs to its end. Of more than a request holds, it keeps the ends. */
final class Capture {
  /** The ends of both outputs fit in one request, even if JSON spells each byte as six. */
  static final int END_BYTES = 200 << 10;

  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private final byte[] tail = new byte[END_BYTES];
  private final Thread reader;
  private long length;

  /**
   * What there is to pass on.
   *
   * @param exact whether it has exactly the bytes that the command wrote
   */
  record Kept(String text, boolean shortened, boolean exact) {}

  private Capture(InputStream in) {
    reader = new Thread(() -> read(in), "weir-exec-output");
    reader.setDaemon(true);
  }

  static Capture start(InputStream in) {
    Capture capture = new Capture(in);
    capture.reader.start();
    return capture;
  }

  /** Waits for the output's end. The other methods are for after that. */
  Capture finished() throws InterruptedException {
    reader.join();
    return this;
  }

  Kept most() {
    if (length > Request.MAX_BYTES) {
      return ends();
    }
    String text = head.toString(UTF_8);
    return new Kept(text, false, Arrays.equals(head.toByteArray(), text.getBytes(UTF_8)));
  }

  /** Only whole lines are kept beside a gap, since half of a secret would not be masked. */
  Kept ends() {
    if (length <= 2 * END_BYTES) {
      return most();
    }
    String start = new String(head.toByteArray(), 0, END_BYTES, UTF_8);
    String end = new String(tail, UTF_8);
    return new Kept(
        start.substring(0, start.lastIndexOf('\n') + 1)
            + "[...]\n"
            + (end.contains("\n") ? end.substring(end.indexOf('\n') + 1) : ""),
        true,
        false);
  }

  private void read(InputStream in) {
    byte[] part = new byte[END_BYTES];
    try (in) {
      for (int count; (count = in.readNBytes(part, 0, END_BYTES)) > 0; length += count) {
        if (length < Request.MAX_BYTES) {
          head.write(part, 0, count);
        }
        System.arraycopy(tail, count, tail, 0, END_BYTES - count);
        System.arraycopy(part, 0, tail, END_BYTES - count, count);
      }
    } catch (IOException e) {
      // A pipe fails only once its process is gone, and what came before is kept.
    }
  }
}
