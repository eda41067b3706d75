package dev.weir.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.sandbox.Capture.Kept;
import dev.weir.verdicts.Request;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaptureTest {
  private static final String LINES = lines(600_000);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, Capture.END_BYTES, Request.MAX_BYTES - 1, Request.MAX_BYTES})
  void outputUpToTheLimitIsKeptWhole(int length) throws InterruptedException {
    String text = LINES.substring(0, length);

    assertThat(of(text.getBytes(UTF_8)).most()).isEqualTo(new Kept(text, false, true));
  }

  @ParameterizedTest
  @ValueSource(ints = {Request.MAX_BYTES + 1, Request.MAX_BYTES + 654_321})
  void longerOutputKeepsWholeLinesOfItsStartAndItsEnd(int length) throws InterruptedException {
    String text = LINES.substring(0, length);

    Kept kept = of(text.getBytes(UTF_8)).most();

    List<String> parts = List.of(kept.text().split("\\[\\.\\.\\.]\n", -1));
    assertThat(parts).hasSize(2).allMatch(part -> part.length() > Capture.END_BYTES - 20);
    assertThat(text).startsWith(parts.get(0)).endsWith("\n" + parts.get(1));
    assertThat(parts.get(0)).endsWith("\n");
    assertThat(kept.exact()).isFalse();
  }

  @Test
  void bytesThatAreNotTextAreKnownToBeChanged() throws InterruptedException {
    assertThat(of(new byte[] {'a', (byte) 0xff}).most().exact()).isFalse();
    assertThat(of("é\uFFFD".getBytes(UTF_8)).most().exact()).isTrue();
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
