package dev.weir.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSettingsTest {
  @TempDir Path folder;

  @Test
  void aNewInstanceTakesPartitionsAtOnceUnlessTheOperatorSaysOtherwise() {
    KafkaSettings plain = new KafkaSettings(Map.of("state.dir", folder.toString()));

    assertThat(recoveryLag(plain)).isEqualTo(Long.MAX_VALUE);
    assertThat(recoveryLag(plain.with("acceptable.recovery.lag", "5"))).isEqualTo(5);
  }

  private static long recoveryLag(KafkaSettings kafka) {
    try (Instance instance = Instance.claim(kafka, "cluster", "weir", "a")) {
      return new StreamsConfig(kafka.forStreams("weir", instance, 1))
          .getLong(StreamsConfig.ACCEPTABLE_RECOVERY_LAG_CONFIG);
    }
  }
}
