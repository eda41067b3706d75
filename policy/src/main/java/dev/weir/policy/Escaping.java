package dev.weir.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** A way of escaping characters that secrets pick up in transit. */
enum Escaping {
  /** Percent-encoded UTF-8, as in a URL. */
  URL('%') {
    @Override
    int decode(String text, int at, StringBuilder out) {
      int lead = byteAt(text, at);
      if (lead < 0) {
        return 0;
      }
      if (lead < 0x80) {
        out.append((char) lead);
        return 3;
      }
      byte[] bytes = new byte[lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2];
      bytes[0] = (byte) lead;
      for (int i = 1; i < bytes.length; i++) {
        int next = byteAt(text, at + 3 * i);
        if (lead < 0xC0 || next < 0x80 || next >= 0xC0) {
          return 0;
        }
        bytes[i] = (byte) next;
      }
      out.append(new String(bytes, UTF_8));
      return 3 * bytes.length;
    }
  },

  /** Backslash escapes, as in a JSON string. */
  JSON('\\') {
    @Override
    int decode(String text, int at, StringBuilder out) {
      int simple = at + 1 < text.length() ? "\"'\\/bfnrt".indexOf(text.charAt(at + 1)) : -1;
      if (simple >= 0) {
        out.append("\"'\\/\b\f\n\r\t".charAt(simple));
        return 2;
      }
      int unit = text.startsWith("u", at + 1) ? hex(text, at + 2, 4) : -1;
      if (unit < 0) {
        return 0;
      }
      out.append((char) unit);
      return 6;
    }
  };

  /** The character with which every escape starts. */
  final char marker;

  Escaping(char marker) {
    this.marker = marker;
  }

  /** Appends the character that the escape stands for and returns its length, or 0 if malformed. */
  abstract int decode(String text, int at, StringBuilder out);

  private static int byteAt(String text, int at) {
    return at < text.length() && text.charAt(at) == '%' ? hex(text, at + 1, 2) : -1;
  }

  private static int hex(String text, int at, int digits) {
    for (int i = at; i < at + digits; i++) {
      if (i >= text.length() || !HexFormat.isHexDigit(text.charAt(i))) {
        return -1;
      }
    }
    return HexFormat.fromHexDigits(text, at, at + digits);
  }
}
