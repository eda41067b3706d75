package dev.weir.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.verdicts.Item;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that a message holds in base64: a resource's blob, a picture, a sound or an icon.
 *
 * @param prefix the start of a {@code data:} URI, or empty
 * @param isMedia whether they are said to be a picture or a sound, and are no document
 * @param text present if the bytes are plain text, whatever they are said to be
 */
record Encoded(
    String prefix,
    String base64,
    @Nullable String mediaType,
    boolean isMedia,
    @Nullable String text) {
  private static final Pattern MEDIA = Pattern.compile("(?i)(image|audio|video)/.*");
  private static final Pattern ICON = Pattern.compile("data:image/[\\w.+-]{1,16};base64,");

  private static final Pattern DOCUMENT =
      Pattern.compile("%PDF-|(\\xff\\xfe|\\xfe\\xff\\x00)?<\\x00?(s\\x00?v|\\?\\x00?x)");

  /** The starts of BMP, WAV, AIFF, AU and TIFF, whose raw samples may be any bytes. */
  private static final Pattern RAW_MEDIA =
      Pattern.compile("BM.{4}\\x00{4}|RIFF|FORM|\\.snd|II\\*\\x00|MM\\x00\\*", Pattern.DOTALL);

  private static final int FEWEST_LETTERS = 16;

  /** Null if this field of that object holds no such bytes. */
  static @Nullable Encoded in(ObjectNode parent, Field field) {
    String value = field.value().textValue();
    if (value == null) {
      return null;
    }
    String type = parent.path("type").asText();
    String mediaType = parent.path("mimeType").textValue();
    if (field.key().equals("blob")) {
      return decode("", value, mediaType, mediaType != null && MEDIA.matcher(mediaType).matches());
    }
    if (field.key().equals("data") && (type.equals("image") || type.equals("audio"))) {
      return decode("", value, mediaType, true);
    }
    Matcher icon = ICON.matcher(value);
    return field.key().equals("src") && icon.lookingAt()
        ? decode(icon.group(), value.substring(icon.end()), mediaType, true)
        : null;
  }

  Item asFile(String source) {
    return Item.ofFile(source, bytesOf(base64), mediaType);
  }

  String with(String otherText) {
    return prefix + Base64.getEncoder().encodeToString(otherText.getBytes(UTF_8));
  }

  private static @Nullable Encoded decode(
      String prefix, String base64, @Nullable String mediaType, boolean isMedia) {
    try {
      byte[] bytes = bytesOf(base64);
      return new Encoded(prefix, base64, mediaType, isMedia && !isDocument(bytes), textOf(bytes));
    } catch (IllegalArgumentException e) {
      return null; // It is then screened as the string that it is.
    }
  }

  private static byte[] bytesOf(String base64) {
    return Base64.getDecoder().decode(base64.replace("\n", "").replace("\r", ""));
  }

  /** A PDF, markup or mostly ASCII, in any encoding: what a client may hand on as text. */
  private static boolean isDocument(byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, 16), ISO_8859_1);
    if (DOCUMENT.matcher(start).lookingAt()) {
      return true;
    }
    int printable = 0;
    int other = 0;
    for (byte each : bytes) {
      if (each >= ' ' || each == '\n' || each == '\r' || each == '\t') {
        printable++;
      } else if (each != 0) {
        other++;
      }
    }
    return printable >= FEWEST_LETTERS
        && printable > 9 * other
        && !RAW_MEDIA.matcher(start).lookingAt();
  }

  private static @Nullable String textOf(byte[] bytes) {
    for (byte each : bytes) {
      if (each == 0) {
        return null;
      }
    }
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("%PDF-") ? null : text;
    } catch (CharacterCodingException e) {
      return null;
    }
  }
}
