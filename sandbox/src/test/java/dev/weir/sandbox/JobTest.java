package dev.weir.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobTest {
  @Test
  void theRulesAndReviewersSeeExactlyTheWordsThatRun() {
    assertThat(text("git", "log", "--format=%h", "a/b.c")).isEqualTo("git log --format=%h a/b.c");
    assertThat(text("echo", "", "a b", "it's", "$x;*", "~", "#"))
        .isEqualTo("echo '' 'a b' 'it'\\''s' '$x;*' '~' '#'");
    assertThat(text("A=b", "ls")).isEqualTo("'A=b' ls");
  }

  private static String text(String... words) {
    return new Job(List.of(words), Path.of(""), Path.of(""), null, null, Duration.ZERO).shellText();
  }
}
