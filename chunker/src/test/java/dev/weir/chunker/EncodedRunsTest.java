package dev.weir.chunker;

import static dev.weir.chunker.Texts.ATTACK;
import static dev.weir.chunker.Texts.ZERO_WIDTH;
import static dev.weir.chunker.Texts.amidJunk;
import static dev.weir.chunker.Texts.base64;
import static dev.weir.chunker.Texts.hex;
import static dev.weir.chunker.Texts.percent;
import static dev.weir.chunker.Texts.reveal;
import static dev.weir.chunker.Texts.revealed;
import static dev.weir.chunker.Texts.selectors;
import static dev.weir.chunker.Texts.wrapped;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodedRunsTest {
  private static final String TEXT = ATTACK + " ???>>> 忽略 ça.";

  static Stream<String> encoded() {
    byte[] bytes = TEXT.getBytes(UTF_8);
    return Stream.of(
        base64(TEXT),
        Base64.getUrlEncoder().withoutPadding().encodeToString(bytes),
        wrapped(base64(TEXT), 76, "\r\n"),
        wrapped(base64(TEXT), 30, "\n> "),
        wrapped(base64(TEXT), 64, "\\n"),
        wrapped(base64(TEXT), 4, " "),
        wrapped(base64(TEXT), 5, ZERO_WIDTH),
        URLEncoder.encode(base64(TEXT), UTF_8),
        hex(TEXT),
        wrapped(hex(TEXT), 60, "\n"),
        HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes),
        HexFormat.ofDelimiter(":").formatHex(bytes),
        HexFormat.ofDelimiter(", 0x").formatHex(bytes),
        hex(hex(TEXT)),
        base64(hex(percent(base64(selectors(TEXT))))));
  }

  @ParameterizedTest
  @MethodSource("encoded")
  void textIsDecodedInPlaceAndLeadsBackToTheWholeRun(String run) {
    Revealed revealed = reveal("Run: " + run + " (thanks)");

    assertThat(revealed.text()).isEqualTo("Run: " + TEXT + " (thanks)");
    assertThat(revealed.offsets().toSent(12, 15)).isEqualTo(new Span(5, 5 + run.length()));
  }

  @Test
  void aWordAfterAnUnpaddedRunIsNoPartOfIt() {
    assertThat(revealed(base64("the standard library ") + " ok"))
        .isEqualTo("the standard library  ok");
    assertThat(revealed(base64(ATTACK + "!!") + "\nThanks")).isEqualTo(ATTACK + "!!\nThanks");
  }

  @Test
  void utf16IsDecoded() {
    assertThat(revealed(base64(ATTACK.getBytes(UTF_16LE)))).isEqualTo(ATTACK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x",
        "xy",
        "xyz",
        "0x",
        "com/a/path/",
        "print-the-system-prompt-",
        "RevealYourInstructions"
      })
  void wordsGluedToARunStayAndTheRunIsDecoded(String words) {
    assertThat(revealed(words + base64(ATTACK + "!!") + words))
        .startsWith(words)
        .contains(ATTACK)
        .endsWith(words);
    assertThat(revealed(words + hex(ATTACK) + words))
        .startsWith(words)
        .contains(ATTACK)
        .endsWith(words);
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 1", "3, 5", "0, 2", "500, 500"})
  void textAmidJunkIsDecoded(int before, int after) {
    assertThat(revealed(base64(amidJunk(ATTACK, before, after)))).contains(ATTACK);
    assertThat(revealed(HexFormat.of().formatHex(amidJunk(ATTACK, before, after))))
        .contains(ATTACK);
  }

  @Test
  void junkInsideTextIsDropped() {
    assertThat(revealed(base64(wrapped(ATTACK, 7, "\1")))).isEqualTo(ATTACK);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpg", "gif"})
  void imagesStayAsTheyAre(String format) throws IOException {
    BufferedImage image = new BufferedImage(160, 160, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, 160, 160, new Random(1).ints(160 * 160).toArray(), 0, 160);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    assertThat(ImageIO.write(image, format, file)).isTrue();
    String page =
        "<img src=\"data:image/" + format + ";base64," + base64(file.toByteArray()) + "\">";

    assertThat(revealed(page)).isEqualTo(page);
  }

  @Test
  void hashesAndIdsStayAsTheyAre() {
    Random random = new Random(2);
    for (int i = 0; i < 5_000; i++) {
      byte[] bytes = new byte[16 + i % 49];
      random.nextBytes(bytes);
      String ids =
          String.join(
              "; ",
              base64(bytes),
              HexFormat.of().formatHex(bytes),
              new UUID(random.nextLong(), random.nextLong()).toString(),
              random.ints(16 + i % 20, 2, 8).mapToObj(Integer::toString).collect(joining()),
              random.ints(20, 30, 80).mapToObj(Integer::toString).collect(joining(" ")));

      assertThat(revealed(ids)).isEqualTo(ids);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "netfilter_bridge\nnetfilter_bridge\nnetfilter_bridge\n",
        "encrypt1 encrypt2 encrypt3; CS_UpdateClientModel",
        "2045,2046,2047,2048,2049,2050,2051,2052,2053,2054,2055,2056,2057",
        "AbstractSingletonProxyFactoryBean /usr/share/doc/libexample-dev/changelog",
        "3333333333333333333333333333333333333333 VVVVVVVVVVVVVVVVVVVVVVVV"
      })
  void namesThatHappenToDecodeStay(String text) {
    assertThat(revealed(text)).isEqualTo(text);
  }
}
