package dev.weir.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SessionsTest {
  @Test
  void theRelaysOfOneClientShareASession() {
    assertThat(sessions("--", "a").shared()).isEqualTo(sessions("--", "b").shared());
  }

  @Test
  void overHttpEachSessionHasItsOwnUnlessOneIsNamed() {
    Sessions sessions = sessions("--listen=0", "a");

    assertThat(
            List.of(
                sessions.of("one"),
                sessions.of("two"),
                sessions.shared(),
                sessions("--listen=0", "a").shared()))
        .doesNotHaveDuplicates();
    assertThat(sessions("--listen=0", "--session=s", "a").of("one")).isEqualTo("s");
  }

  private static Sessions sessions(String... args) {
    return Sessions.of(Arguments.parse(List.of(args), Map.of()));
  }
}
