package dev.weir.verdicts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RequestTest {
  private static final String ITEM = "'source':'web','content':'x'";

  @Test
  void readsTheShortFormAndIgnoresNulls() throws InvalidRecordException {
    Request request =
        Request.parse(json("\uFEFF{'id':'r'," + ITEM + ",'scope':null,'items':null}"));

    assertThat(request).isEqualTo(Request.of("r", "web", "x"));
  }

  @Test
  void readsWhatItWrites() throws InvalidRecordException {
    List<Item> items = List.of(new Item("web", "a\uD800😀"), new Item("sender", ""));
    Instant expiry = Instant.parse("2026-01-05T09:30:00Z");
    Request request =
        new Request(
            "r", "team", items, Map.of("k", "v"), expiry, List.of("sender"), Oversize.FULL, "s-1");

    assertThat(Request.parse(Wire.encode(request))).isEqualTo(request);
  }

  @Test
  void writesEmojiInFourBytesAndLoneSurrogatesAsTheyAre() throws InvalidRecordException {
    Request request = Request.of("r", "web", "\uD83Dx\uDE00" + "😀".repeat(250_000) + "\uD83D");

    assertThat(Request.parse(Wire.encode(request))).isEqualTo(request);
  }

  @Test
  void readsAnExpiryWithAnOffset() throws InvalidRecordException {
    byte[] record = json("{'id':'r'," + ITEM + ",'expires_at':'2026-01-05 10:30:00.5+01:00'}");

    assertThat(Request.parse(record).expiresAt()).isEqualTo("2026-01-05T09:30:00.500Z");
  }

  static Stream<Arguments> refusals() {
    String manyItems = String.join(",", Collections.nCopies(257, "{" + ITEM + "}"));
    return Stream.of(
        Arguments.of("", null, "empty"),
        Arguments.of("[1]", null, "not a JSON object"),
        Arguments.of("{'id':'r'," + ITEM + "} {}", null, "not valid JSON"),
        Arguments.of("{'id':7," + ITEM + "}", null, "id must be"),
        Arguments.of("{'id':'" + "i".repeat(257) + "'," + ITEM + "}", null, "id must be"),
        Arguments.of("{'id':'r','id':'s'," + ITEM + "}", null, "twice"),
        Arguments.of("{'id':'r'," + ITEM + ",'content':'y'}", "r", "twice"),
        Arguments.of("{'id':'r','x':" + "[".repeat(50_000), "r", "nested"),
        Arguments.of("{'id':'r'}", "r", "needs items"),
        Arguments.of("{'id':'r'," + ITEM + ",'subject':'x'}", "r", "unknown field \"subject\""),
        Arguments.of("{'id':'r'," + ITEM + ",'scpoe':null}", "r", "unknown field \"scpoe\""),
        Arguments.of("{'id':'r','items':[{" + ITEM + ",'title':'x'}]}", "r", "items[0].title"),
        Arguments.of("{'id':'r'," + ITEM + ",'a\\nb':1}", "r", "too long or odd"),
        Arguments.of("{'id':'r'," + ITEM + ",'" + "k".repeat(65) + "':1}", "r", "too long or odd"),
        Arguments.of("{'id':'r','items':[]}", "r", "1 to 256 items"),
        Arguments.of("{'id':'r','items':[" + manyItems + "]}", "r", "1 to 256 items"),
        Arguments.of("{'id':'r','items':[{" + ITEM + "},7]}", "r", "items[1].source"),
        Arguments.of("{'id':'r','items':[{" + ITEM + "}],'content':'y'}", "r", "not both"),
        Arguments.of("{'id':'r','source':'web','content':{}}", "r", "content must be a string"),
        Arguments.of("{'id':'r'," + ITEM + ",'metadata':{'n':1}}", "r", "metadata"),
        Arguments.of(
            "{'id':'r'," + ITEM + ",'metadata':{'k':'" + "é".repeat(2048) + "'}}", "r", "4 KiB"),
        Arguments.of("{'id':'r'," + ITEM + ",'expires_at':'tomorrow'}", "r", "RFC 3339"),
        Arguments.of(
            "{'id':'r','source':'web','content':'" + "x".repeat(5 << 20) + "'}", "r", "5 MiB"));
  }

  @ParameterizedTest(name = "{index}: {2}")
  @MethodSource("refusals")
  void namesTheCauseAndKeepsAUsableId(String record, String id, String cause) {
    InvalidRecordException refusal =
        catchThrowableOfType(InvalidRecordException.class, () -> Request.parse(json(record)));

    assertThat(refusal.id()).isEqualTo(id);
    assertThat(refusal.detail()).contains(cause);
  }

  @Property(seed = "1", tries = 2_000)
  void aDamagedRecordIsReadOrRefused(@ForAll int place, @ForAll byte damage) {
    byte[] record = json("{'id':'r','scope':'s','items':[{" + ITEM + "}],'metadata':{'k':'v'}}");
    record[Math.floorMod(place, record.length)] = damage;

    try {
      assertThat(Request.parse(record).items()).hasSize(1);
    } catch (InvalidRecordException e) {
      assertThat(e.detail()).isNotBlank();
    }
  }

  private static byte[] json(String singleQuoted) {
    return singleQuoted.replace('\'', '"').getBytes(UTF_8);
  }
}
