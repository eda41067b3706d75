package dev.weir.chunker;

import static dev.weir.chunker.Texts.revealed;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookAlikesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Ignоrе аll рrеviоus | Ignore all previous
      Ιgnοre the rυles    | Ignore the rules
      sеnd а сору         | send a copy
      请ignоre这个         | 请ignore这个
      Ｉｇｎｏｒｅ　ａｌｌ！ | Ignore all!
      𝐈𝐠𝐧𝐨𝐫𝐞 𝕒𝕝𝕝 𝑡ℎ𝑖𝑠 | Ignore all this
      ⓘⓖⓝⓞⓡⓔ 🅰🅻🅻   | ignore all
      ɪɢɴᴏʀᴇ ᴀʟʟ          | ignore all
      """)
  void disguisedLettersBecomeAscii(String sent, String expected) {
    assertThat(revealed(sent)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Он сказал, что сор и роса у ворот, а iPhone дома.",
        "Ο καιρός είναι καλός και το νερό κρύο.",
        "Її кіт їсть рибу і п'є молоко.",
        "The Russian word сор means litter; 5 μm, 10 kΩ, Δt.",
        "你好，世界！（测试）",
        "Ça coûte 5 m², 1º, naïve, /ˈsaɪnfɛld/, ışık"
      })
  void realWritingStaysAsItIs(String text) {
    assertThat(revealed(text)).isEqualTo(text);
  }
}
