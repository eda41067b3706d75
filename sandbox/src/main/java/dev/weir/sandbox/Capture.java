package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads one of a command's outputs to its end, and keeps the start and the end of a long one. */
final class Capture {
  /** Both outputs fit in one request, even if JSON spells each byte as six. */
  static final int MAX_BYTES = 400 << 10;

  private static final int HALF = MAX_BYTES / 2;

  private final ByteArrayOutputStream head = new ByteArrayOutputStream();
  private final byte[] ring = new byte[HALF];
  private final Thread reader;
  private long afterHead;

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

  boolean isShortened() {
    return afterHead > HALF;
  }

  /** Whether {@link #text} has exactly the bytes that the command wrote. */
  boolean isExact() {
    return !isShortened() && Arrays.equals(kept(), text().getBytes(UTF_8));
  }

  /** Only whole lines are kept beside a gap, since half of a secret would not be masked. */
  String text() {
    if (!isShortened()) {
      return new String(kept(), UTF_8);
    }
    String start = head.toString(UTF_8);
    String end = new String(kept(), HALF, HALF, UTF_8);
    return start.substring(0, start.lastIndexOf('\n') + 1)
        + "[...]\n"
        + (end.contains("\n") ? end.substring(end.indexOf('\n') + 1) : "");
  }

  private byte[] kept() {
    int length = (int) Math.min(afterHead, HALF);
    int oldest = isShortened() ? (int) (afterHead % HALF) : 0;
    byte[] kept = Arrays.copyOf(head.toByteArray(), head.size() + length);
    System.arraycopy(ring, oldest, kept, head.size(), length - oldest);
    System.arraycopy(ring, 0, kept, kept.length - oldest, oldest);
    return kept;
  }

  private void read(InputStream in) {
    try (in) {
      head.writeBytes(in.readNBytes(HALF));
      int count = 0;
      while (count >= 0) {
        afterHead += count;
        int at = (int) (afterHead % HALF);
        count = in.read(ring, at, HALF - at);
      }
    } catch (IOException e) {
      // A pipe fails only once its process is gone, and what came before is kept.
    }
  }
}
