package dev.weir.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class MaskingPropertiesTest {
  private static final List<UnaryOperator<String>> ESCAPERS =
      List.of(
          text -> text,
          text -> URLEncoder.encode(text, UTF_8).replace("+", "%20"),
          text -> new String(JsonStringEncoder.getInstance().quoteAsString(text)));

  @Property(seed = "5", tries = 100)
  void aSecretIsMaskedExactlyUnderAnyTwoEscapings(@ForAll("secrets") String secret) {
    SecretMasker masker = SecretMasker.of(Map.of("K", secret));

    for (UnaryOperator<String> inner : ESCAPERS) {
      for (UnaryOperator<String> outer : ESCAPERS) {
        String around = outer.apply(inner.apply("«\"»"));
        String text = around + outer.apply(inner.apply(secret)) + around;
        assertThat(masker.mask(text)).isEqualTo(around + "<redacted:K>" + around);
      }
    }
  }

  @Property(seed = "5", tries = 100)
  void whatIsLeftOfBase64DoesNotDependOnTheSecret(
      @ForAll("secrets") String secret, @ForAll @IntRange(max = 5) int offset) {
    String other = "z".repeat(secret.getBytes(UTF_8).length);
    SecretMasker masker = SecretMasker.of(Map.of("K", secret));
    SecretMasker otherMasker = SecretMasker.of(Map.of("K", other));

    for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
      UnaryOperator<String> embed =
          value -> encoder.encodeToString(("#".repeat(offset) + value + "####").getBytes(UTF_8));
      for (UnaryOperator<String> escaper : ESCAPERS) {
        assertThat(masker.mask(escaper.apply(embed.apply(secret))))
            .isEqualTo(otherMasker.mask(escaper.apply(embed.apply(other))));
      }
    }
  }

  @Property(seed = "5", tries = 100)
  void matchesCoverWhatASimpleSearchFindsAndNothingElse(
      @ForAll @Size(min = 1, max = 20)
          List<@Chars({'.', ','}) @StringLength(min = 8, max = 11) String> values,
      @ForAll @Chars({'.', ','}) @StringLength(min = 100, max = 300) String text) {
    Map<String, String> secrets = new HashMap<>();
    BitSet expected = new BitSet();
    for (String value : values) {
      secrets.put("K" + secrets.size(), value);
      for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        expected.set(at, at + value.length());
      }
    }

    BitSet covered = new BitSet();
    for (SecretMasker.Match match : SecretMasker.of(secrets).find(text)) {
      assertThat(match.start()).isGreaterThanOrEqualTo(covered.length());
      covered.set(match.start(), match.end());
    }

    assertThat(covered).isEqualTo(expected);
  }

  @Provide
  Arbitrary<String> secrets() {
    return Arbitraries.of("a", "Z", "n", "41", "%", "\\", "\"", "/", "+", "é", "😀", "a b", "a\nb")
        .list()
        .ofMinSize(8)
        .ofMaxSize(16)
        .map(parts -> String.join("", parts));
  }
}
