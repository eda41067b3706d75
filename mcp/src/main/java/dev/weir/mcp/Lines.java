package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.verdicts.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads lines of UTF-8, and never keeps more of one than a frame may hold. */
final class Lines {
  private final InputStream in;
  private final boolean returnEndsLine;
  private final byte[] buffer = new byte[16 << 10];
  private int at;
  private int filled;
  private boolean afterReturn;

  /**
   * @param returnEndsLine whether a carriage return alone ends a line, as in an event stream
   */
  Lines(InputStream in, boolean returnEndsLine) {
    this.in = in;
    this.returnEndsLine = returnEndsLine;
  }

  /** All of a body, under the same limit. */
  static String whole(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(Frame.MAX_BYTES + 1);
    if (bytes.length > Frame.MAX_BYTES) {
      throw UnreadableFrame.tooLarge(new ByteArrayInputStream(bytes));
    }
    return new String(bytes, UTF_8);
  }

  /**
   * The next line, or null at the end.
   *
   * @throws UnreadableFrame if it is too long; the next call reads the line after it
   */
  @Nullable String next() throws IOException {
    if (afterReturn && fill() && buffer[at] == '\n') {
      at++;
    }
    if (!fill()) {
      return null;
    }
    InputStream rest = new RestOfLine();
    byte[] line = rest.readNBytes(Frame.MAX_BYTES + 1);
    if (line.length > Frame.MAX_BYTES) {
      UnreadableFrame fault =
          UnreadableFrame.tooLarge(new SequenceInputStream(new ByteArrayInputStream(line), rest));
      rest.transferTo(OutputStream.nullOutputStream());
      throw fault;
    }
    return new String(line, UTF_8);
  }

  /** Hands over each frame until the stream ends, and passes over blank lines. */
  void eachFrame(Consumer<Frame> frames, Consumer<UnreadableFrame> faults) {
    while (true) {
      try {
        String line = next();
        if (line == null) {
          return;
        }
        if (!Text.withoutBom(line).isBlank()) {
          frames.accept(Frame.parse(line));
        }
      } catch (UnreadableFrame e) {
        faults.accept(e);
      } catch (IOException e) {
        return; // A pipe that breaks has ended.
      }
    }
  }

  private boolean fill() throws IOException {
    if (at == filled) {
      at = 0;
      filled = Math.max(0, in.read(buffer));
    }
    return at < filled;
  }

  /** Ends where the line does, and takes the line's end with it. */
  private final class RestOfLine extends InputStream {
    private boolean ended;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int most) throws IOException {
      if (ended || !fill()) {
        return -1;
      }
      int count = 0;
      while (!ended && count < most && at < filled) {
        byte next = buffer[at++];
        afterReturn = returnEndsLine && next == '\r';
        ended = afterReturn || next == '\n';
        if (!ended) {
          into[offset + count++] = next;
        }
      }
      return ended && count == 0 ? -1 : count;
    }
  }
}
