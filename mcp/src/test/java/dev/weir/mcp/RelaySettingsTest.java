package dev.weir.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RelaySettingsTest {
  @Test
  void aHeaderTakesVariablesFromTheEnvironment() {
    List<String> lines = List.of("Authorization: Bearer ${KEY}\r", "x-a:1", "X-A : 2");

    assertThat(RelaySettings.parseHeaders(lines, Map.of("KEY", "a$1\n")))
        .isEqualTo(Map.of("Authorization", "Bearer a$1", "x-a", "1, 2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hush", "A: hush\nB: b", "Host: hush", "A: hush ${UNSET}", "A: hüsh"})
  void aBadHeaderIsRefusedWithoutItsValue(String line) {
    assertThatThrownBy(() -> RelaySettings.parseHeaders(List.of(line), Map.of()))
        .hasMessageContaining("--header")
        .hasMessageNotContaining("hush");
  }

  @ParameterizedTest
  @CsvSource({",,name one server", "cat,http://localhost,name one server", ",localhost:80,must be a URL", ",http://a:b@localhost,must be a URL"})
  void thereMustBeOneUsableServer(String command, String url, String cause) {
    Duration second = Duration.ofSeconds(1);

    assertThatThrownBy(
            () -> new RelaySettings(Stream.ofNullable(command).toList(), url == null ? null : URI.create(url), Map.of(), null, null, null, null, second, second, Map.of()))
        .hasMessageContaining(cause);
  }
}
