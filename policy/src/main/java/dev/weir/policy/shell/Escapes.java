package dev.weir.policy.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The backslash escapes of {@code $'…'}, {@code printf} and {@code echo -e}. */
final class Escapes {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|u(\\p{XDigit}{1,4})|U(\\p{XDigit}{1,8})|c(.)|(.))",
          Pattern.DOTALL);
  private static final Pattern ECHO_OCTAL = Pattern.compile("\\\\0([0-7]{3})");
  private static final String NAMES = "abeEfnrtv\\'\"?";
  private static final String MEANINGS = "\007\b\033\033\f\n\r\t\013\\'\"?";

  private Escapes() {}

  static String decode(String text) {
    Matcher escape = ESCAPE.matcher(text);
    StringBuilder decoded = new StringBuilder();
    int start = 0;
    while (escape.find()) {
      decoded.append(text, start, escape.start()).append(meaning(escape));
      start = escape.end();
    }
    return decoded.append(text, start, text.length()).toString();
  }

  /** As {@link #decode}, but an octal escape may have a zero before its three digits. */
  static String decodeEcho(String text) {
    return decode(ECHO_OCTAL.matcher(text).replaceAll("\\\\$1"));
  }

  private static String meaning(Matcher escape) {
    if (escape.group(1) != null) {
      return Character.toString(Integer.parseInt(escape.group(1), 8) & 0xff);
    }
    if (escape.group(5) != null) {
      return Character.toString(escape.group(5).charAt(0) & 0x1f);
    }
    if (escape.group(6) != null) {
      int known = NAMES.indexOf(escape.group(6));
      return known < 0 ? escape.group() : MEANINGS.substring(known, known + 1);
    }
    long code = Long.parseLong(escape.group().substring(2), 16);
    return code <= Character.MAX_CODE_POINT ? Character.toString((int) code) : "";
  }
}
