package dev.weir.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * One spelling of a secret.
 *
 * @param text what to search for, without line breaks
 * @param secretLength the length of the plain value, by which the longest secret is chosen
 * @param sharesBefore whether the base64 digit before {@code text} holds bits of the secret
 * @param sharesAfter the same for the digit after it
 */
record SecretForm(
    String text, String replacement, int secretLength, boolean sharesBefore, boolean sharesAfter) {

  /** A shared digit and two of padding. */
  static final int MAX_WIDENING = 3;

  static List<SecretForm> allOf(String name, String value) {
    String replacement = "<redacted:" + name + ">";
    List<SecretForm> forms = new ArrayList<>();
    String oneLine = value.replace("\r", "").replace("\n", "");
    // HTML forms write a space as a plus.
    for (String plain : List.of(oneLine, oneLine.replace(' ', '+'))) {
      forms.add(new SecretForm(plain, replacement, value.length(), false, false));
    }
    byte[] bytes = value.getBytes(UTF_8);
    for (int offset = 0; offset < 3; offset++) {
      byte[] shifted = new byte[offset + bytes.length];
      System.arraycopy(bytes, 0, shifted, offset, bytes.length);
      // Only the digits whose six bits all come from the secret are the same in any surroundings.
      int first = (offset * 8 + 5) / 6;
      int end = shifted.length * 8 / 6;
      for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
        String digits = encoder.withoutPadding().encodeToString(shifted);
        // With its last digit too, to tell apart secrets that differ only in their last bits.
        for (int last = end; last <= digits.length(); last++) {
          String text = digits.substring(first, last);
          forms.add(
              new SecretForm(
                  text, replacement, value.length(), offset > 0, last < digits.length()));
        }
      }
    }
    return forms;
  }

  /** Widens a match's start over the digit that the secret shares with what precedes it. */
  int widenStart(String haystack, int start) {
    return sharesBefore && start > 0 && isDigit(haystack.charAt(start - 1)) ? start - 1 : start;
  }

  /** Widens a match's end over a shared digit, and the padding that would be left dangling. */
  int widenEnd(String haystack, int end) {
    if (!sharesAfter || end == haystack.length() || !isDigit(haystack.charAt(end))) {
      return end;
    }
    int padding =
        haystack.startsWith("==", end + 1) ? 2 : haystack.startsWith("=", end + 1) ? 1 : 0;
    return end + 1 + padding;
  }

  private static boolean isDigit(char c) {
    return c < 128 && (Character.isLetterOrDigit(c) || "+/-_".indexOf(c) >= 0);
  }

  /** Leaves the text out, so that no log or failed assertion prints a secret. */
  @Override
  public String toString() {
    return replacement;
  }
}
