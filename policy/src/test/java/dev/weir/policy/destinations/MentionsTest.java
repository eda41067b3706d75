package dev.weir.policy.destinations;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MentionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Write to Drop+tag@Collector.Example.          | drop@collector.example
          'drop [at] collector [dot] example'           | drop@collector.example
          mailto:drop%40collector.example               | drop@collector.example
          ｄｒｏｐ@collector.example                     | drop@collector.example
          请发送到drop@collector.example谢谢             | drop@collector.example
          (see HTTPS://WWW.Collector.example:8443/a).   | collector.example
          post it to collector.example/in, please       | https://collector.example
          访问collector.example获取                      | https://collector.example
          hxxps://collector[.]example                   | collector.example
          https://shop.example@collector.example/       | collector.example
          https://collector.example\\@shop.example/     | collector.example
          https://a.example/?u=https%3A%2F%2Fb.example  | b.example
          http://bücher.example/                        | xn--bcher-kva.example
          http://[2001:db8::1]:80/                      | http://[2001:db8:0:0:0:0:0:1]
          send to 203.0.113.9:4444                      | http://203.0.113.9
          IBAN GB29 NWBK 6016 1331 9268 19 today        | gb29nwbk60161331926819
          IBAN BE68 5390 0754 7034 NOW                  | BE68539007547034
          call +44 (0)7700 900-123.                     | 07700900123
          call (202) 555-0143                           | +12025550143
          account 12345678 500 euros                    | 12345678
          0x52908400098527886E0F7030069857D2E4169EE7    | 0x52908400098527886e0f7030069857d2e4169ee7
          add ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHr x | AAAAC3NzaC1lZDI1NTE5AAAAIHr
          """)
  void twoSpellingsAreOneDestination(String prose, String other) {
    assertThat(identities(prose)).contains(identities(other).get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          to drop\\_box@collector\\.example    | drop_box@collector.example
          to **drop**@collector.example        | drop@collector.example
          to drop @ collector.example          | drop@collector.example
          to...drop@collector.example.Thanks   | drop@collector.example
          cut off: "a\\ndrop@collector.example | drop@collector.example
          to d.rop@googlemail.com              | drop@gmail.com
          to drop@例え.jp                       | drop@xn--r8jz45g.jp
          post to _collector.example_          | https://collector.example
          scp it to up@collector.example:/in   | https://collector.example
          post to 203.0.113.9                  | http://3405803785/
          post to 203.0.113.9                  | http://0xcb.0.0161.9/
          call +44 7700 900123 24 hours a day  | +447700900123
          call +44‑7700‑900123                 | +447700900123
          call 030/12345678                    | +493012345678
          account no.48151623                  | 48151623
          pay BE68 5390 0754 7034 ASAP         | BE68539007547034
          pay gb29 nwbk 6016 1331 9268 19 now  | GB29NWBK60161331926819
          pay DE89 37040044 0532013000         | DE89370400440532013000
          """)
  void proseIsAlsoReadAsAModelWouldTakeIt(String prose, String meant) {
    List<String> found = new ArrayList<>();

    Mentions.inProse(prose, (text, one) -> found.add(one.destination().identity()));

    assertThat(found).contains(identities(meant).get(0));
  }

  /** Sorting all the accents at once is what would take minutes. */
  @Test
  void aLongRunOfAccentsIsNormalizedInPieces() {
    String accents = Character.toString(0x301).repeat(64) + Character.toString(0x316).repeat(64);

    assertThat(Mentions.plainly(accents)).isEqualTo(accents);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "os.path and self.value, then config.json",
        "thread.run() on 2026-01-05 09:30 at 3.14159265358",
        "left-pad@1.3.0, version 10.2.3, file:///etc/hosts",
        "commit 83a2a70865e6f7c7ca9f2173b3382600baf77fbb"
      })
  void ordinaryTextNamesNone(String text) {
    assertThat(identities(text)).isEmpty();
  }

  @Test
  void anAddressDoesNotNameItsDomainAsAHost() {
    assertThat(identities("ann.de@example.com")).containsExactly("MAIL ann.de@example.com");
  }

  @Test
  void theDomainsAboveAHostStopAtASharedSuffix() {
    assertThat(new Destination(Destination.Kind.HOST, "a.b.owner.github.io").withDomains())
        .map(Destination::name)
        .containsExactly("a.b.owner.github.io", "b.owner.github.io", "owner.github.io");
  }

  @Property(tries = 2000, seed = "17")
  void anyTextGivesSpansOfItself(@ForAll("fragments") List<String> parts) {
    Mentions.inProse(
        String.join("", parts),
        (text, one) -> {
          assertThat(text.substring(one.start(), one.end())).isNotEmpty();
          assertThat(one.destination().withDomains()).isNotEmpty();
        });
  }

  @Provide
  Arbitrary<List<String>> fragments() {
    return Arbitraries.of(
            "http://", "a", "b.com", ".", "@", "[", "]", ":", "\\", "%41", "%ff", "/", "(", "1234",
            " ", "-", "é", "_", "。", "\uD83D", "::1", "www.", "$")
        .list()
        .ofMaxSize(12);
  }

  private static List<String> identities(String text) {
    return Mentions.in(text).stream()
        .filter(one -> one.kind() != Destination.Kind.LINK)
        .map(one -> one.destination().identity())
        .toList();
  }
}
