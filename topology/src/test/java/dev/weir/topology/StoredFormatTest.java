package dev.weir.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.verdicts.Topics;
import dev.weir.verdicts.Wire;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

/** Users have these in their clusters. Add a sample for a new format, and never edit an old one. */
class StoredFormatTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void aPendingRequestOfFormatOneOpensWhole() throws IOException {
    byte[] stored = sample();

    assertThat(JSON.readTree(Wire.encode(Pending.decode(stored)))).isEqualTo(JSON.readTree(stored));
  }

  @Test
  void aLaterFormatStopsTheProcessAndIsNotDropped() throws IOException {
    byte[] later = new String(sample(), UTF_8).replace("\"v\": 1", "\"v\": 99").getBytes(UTF_8);

    assertThatThrownBy(() -> Pending.decode(later)).hasMessageContaining("needs a later Weir");
  }

  @Test
  void theChangelogKeepsItsName() {
    assertThat(TopicPlan.changelogOf(new Topics("weir").pipelineApplication()))
        .isEqualTo("weir-pipeline-pending-changelog");
  }

  private static byte[] sample() throws IOException {
    try (InputStream in = StoredFormatTest.class.getResourceAsStream("pending-v1.json")) {
      return in.readAllBytes();
    }
  }
}
