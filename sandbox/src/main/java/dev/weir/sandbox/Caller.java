package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.nio.channels.ReadableByteChannel;
import java.util.Map;

/**
 * The surroundings of whoever runs a command. The command is given none of their descriptors.
 *
 * @param in copied to the command until it ends, and then closed if a read is still waiting
 * @param outIsFile whether {@code out} is known to lead to a file, and so not to a terminal
 */
public record Caller(
    Map<String, String> env,
    ReadableByteChannel in,
    PrintStream out,
    PrintStream err,
    boolean outIsFile) {

  public Caller(Map<String, String> env, ReadableByteChannel in, PrintStream out, PrintStream err) {
    this(env, in, out, err, false);
  }

  /** Prints one line of Weir's own on standard error. */
  void note(String line) {
    err.writeBytes(
        ("weir: " + harmless(line.strip().replaceAll("[\\r\\n]+", " ")) + "\n").getBytes(UTF_8));
    err.flush();
  }

  /** A terminal may be at a pipe's end, so characters that could command it are spelled out. */
  static String harmless(String text) {
    StringBuilder kept = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (Character.isISOControl(unit) && "\0\t\n\f\r".indexOf(unit) < 0) {
        kept.append(unit < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(unit));
      } else {
        kept.append(unit);
      }
    }
    return kept.toString();
  }

  /** Leaves out the environment, which holds a token. */
  @Override
  public String toString() {
    return "Caller";
  }
}
