package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, Capture.MAX_BYTES / 2, Capture.MAX_BYTES - 1, Capture.MAX_BYTES})
  void outputUpToTheLimitIsKeptWhole(int length) throws InterruptedException {
    String text = lines(60_000).substring(0, length);

    Capture capture = of(text.getBytes(UTF_8));

    assertThat(capture.text()).isEqualTo(text);
    assertThat(capture.isExact()).isTrue();
  }

  @Test
  void longerOutputKeepsWholeLinesOfItsStartAndItsEnd() throws InterruptedException {
    String text = lines(200_000);

    Capture capture = of(text.getBytes(UTF_8));

    List<String> parts = List.of(capture.text().split("\\[\\.\\.\\.]\n", -1));
    assertThat(parts).hasSize(2).allMatch(part -> part.length() > Capture.MAX_BYTES / 2 - 20);
    assertThat(text).startsWith(parts.get(0)).endsWith("\n" + parts.get(1));
    assertThat(parts.get(0)).endsWith("\n");
    assertThat(capture.isExact()).isFalse();
  }

  @Test
  void bytesThatAreNotTextAreKnownToBeChanged() throws InterruptedException {
    assertThat(of(new byte[] {'a', (byte) 0xff}).isExact()).isFalse();
    assertThat(of("é\uFFFD".getBytes(UTF_8)).isExact()).isTrue();
  }

  private static String lines(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "line " + i + "\n")
        .collect(Collectors.joining());
  }

  private static Capture of(byte[] bytes) throws InterruptedException {
    return Capture.start(new ByteArrayInputStream(bytes)).finished();
  }
}
