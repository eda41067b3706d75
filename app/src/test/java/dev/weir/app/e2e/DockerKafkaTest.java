package dev.weir.app.e2e;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.kafka.KafkaContainer;

@Tag("docker")
class DockerKafkaTest {
  @Test
  void theMainJobRunsOnKafkasOwnImage(@TempDir Path folder) throws Exception {
    try (KafkaContainer kafka = new KafkaContainer("apache/kafka:4.4.0")) {
      kafka.start();
      try (Deployed weir =
          new Deployed(kafka.getBootstrapServers(), folder, MainJob.config(folder))) {
        MainJob.runOn(weir);
      }
    }
  }
}
