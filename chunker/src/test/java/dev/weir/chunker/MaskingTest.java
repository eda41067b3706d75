package dev.weir.chunker;

import static dev.weir.chunker.Texts.ATTACK;
import static dev.weir.chunker.Texts.ZERO_WIDTH;
import static dev.weir.chunker.Texts.amidJunk;
import static dev.weir.chunker.Texts.base64;
import static dev.weir.chunker.Texts.each;
import static dev.weir.chunker.Texts.percent;
import static dev.weir.chunker.Texts.tags;
import static dev.weir.chunker.Texts.wrapped;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingTest {
  private static final String PLAIN = "hunter2-Zq9x-long";
  private static final String WITH_ESCAPE = "pa%41ss-Wq7rT";
  private static final String ITSELF_BASE64 = base64("admin:correct horse");

  /** Knows only the given spellings, so all else is the revealer's work. */
  private static Revealer masking(String replacement, String... forms) {
    Pattern any = Pattern.compile(Stream.of(forms).map(Pattern::quote).collect(joining("|")));
    return new Revealer(
        text ->
            any.matcher(text)
                .results()
                .map(hit -> new Redaction(hit.start(), hit.end(), replacement))
                .toList());
  }

  private static String masked(String sent, String... forms) {
    return masking("<key>", forms).reveal(sent, Integer.MAX_VALUE).orElseThrow().text();
  }

  static Stream<Named<UnaryOperator<String>>> encodings() {
    return Stream.of(
        Named.of("plain", text -> text),
        Named.of("split by zero-width spaces", text -> wrapped(text, 3, ZERO_WIDTH)),
        Named.of("tags", Texts::tags),
        Named.of("percent", Texts::percent),
        Named.of("entities", text -> each(text, c -> "&#" + c + ";")),
        Named.of("hex", Texts::hex),
        Named.of("base64", Texts::base64),
        Named.of("wrapped base64", text -> wrapped(base64(text), 16, "\n")),
        Named.of("nested", text -> base64(percent(base64(text)))));
  }

  @ParameterizedTest
  @MethodSource("encodings")
  void aSecretIsMaskedUnderEveryEncodingAndItsNeighboursStay(UnaryOperator<String> encoding) {
    for (String secret : List.of(PLAIN, WITH_ESCAPE, ITSELF_BASE64)) {
      assertThat(masked(encoding.apply("use " + secret + " now"), secret))
          .isEqualTo("use <key> now");
    }
  }

  @Test
  void aSecretThatIsBase64IsMaskedAcrossALineBreak() {
    String secret = base64("admin:correct horses!");

    assertThat(masked(wrapped(secret, 16, "\n"), secret)).isEqualTo("<key>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"me:", "bot:", "user:"})
  void aRunWithAKnownPartOfASecretStillDecodesWhole(String user) {
    String run = base64(user + PLAIN + " " + ATTACK);

    assertThat(masked(run, run.substring(12, 24), PLAIN)).isEqualTo(user + "<key> " + ATTACK);
  }

  @Test
  void aShortSecretDoesNotExposeTheRestOfALongerOne() {
    assertThat(masked(PLAIN + ZERO_WIDTH + "-extended.", PLAIN + "-extended", PLAIN))
        .isEqualTo("<key>.");
  }

  @Test
  void aSecretAmidBinaryIsMasked() {
    String masked = masked(HexFormat.of().formatHex(amidJunk(PLAIN, 50, 50)), PLAIN);

    assertThat(masked).isEqualTo("ff".repeat(50) + " <key> " + "ff".repeat(50));
  }

  @Test
  void aSecondReadingRepeatsNoPartOfASecret() {
    String secret = "first-line\nsecond-line";

    assertThat(masked("a" + tags("x") + "b " + secret, secret)).doesNotContain("first", "second");
  }

  @Test
  void aReplacementIsNeverDecodedAndLeadsBackToTheSecret() {
    String replacement = "<%41 " + base64(ATTACK) + ">";

    Revealed revealed = masking(replacement, PLAIN).reveal("%41 " + PLAIN, 999).orElseThrow();

    assertThat(revealed.text()).isEqualTo("A " + replacement);
    assertThat(revealed.offsets().toSent(4, 6)).isEqualTo(new Span(4, 4 + PLAIN.length()));
  }

  @Test
  void textThatMaskingWouldGrowPastTheLimitIsRefused() {
    Revealer revealer = masking("x".repeat(100), PLAIN);

    assertThat(revealer.reveal(PLAIN.repeat(10), 1_000)).isPresent();
    assertThat(revealer.reveal(PLAIN.repeat(10), 999)).isEmpty();
  }
}
