package dev.weir.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class GuessesTest {
  private final AtomicLong nanos = new AtomicLong();
  private final Guesses guesses = new Guesses(nanos::get);

  @Test
  void afterTenWrongTokensARightGuessLooksLikeAWrongOne() throws IOException {
    try (Site site = Site.start(null)) {
      for (int i = 0; i < Guesses.MOST; i++) {
        assertThat(site.call("POST /screen", Site.AGENT)).startsWith("HTTP/1.1 200");
        assertThat(site.call("POST /screen", "x-api-key: wrong-" + i)).startsWith("HTTP/1.1 401");
      }

      assertThat(site.call("POST /screen", "x-api-key: one-more")).startsWith("HTTP/1.1 429");
      assertThat(site.call("POST /screen", Site.AGENT))
          .startsWith("HTTP/1.1 429")
          .contains("Retry-After: 60", "too many wrong tokens");
      assertThat(site.call("GET /healthz")).startsWith("HTTP/1.1 200");
    }
  }

  @Test
  void oneStaleTokenOrNoneLocksNobodyOut() {
    for (int i = 0; i < 100; i++) {
      guesses.admit("here", "stale", false);
      guesses.admit("here", "", false);
    }

    assertThat(guesses.admit("here", "short-one", true)).isTrue();
  }

  @Test
  void theLimitSparesLongTokensAndOtherAddressesAndEnds() {
    for (int i = 0; i < Guesses.MOST; i++) {
      guesses.admit("here", "wrong-" + i, false);
    }

    assertThat(guesses.admit("here", "short-one", true)).isFalse();
    assertThat(guesses.admit("here", "x".repeat(32), false)).isFalse();
    assertThat(guesses.admit("here", "x".repeat(32), true)).isTrue();
    assertThat(guesses.admit("there", "short-one", true)).isTrue();
    nanos.addAndGet(Guesses.WINDOW.toNanos());
    assertThat(guesses.admit("here", "short-one", true)).isTrue();
  }
}
