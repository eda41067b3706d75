package dev.weir.app.e2e;

import dev.weir.broker.EmbeddedKafka;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A real broker for the tests of one class. */
abstract class WithBroker {
  private static EmbeddedKafka broker;

  @TempDir Path folder;

  @BeforeAll
  static void startBroker(@TempDir Path data) {
    broker = EmbeddedKafka.start(data);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  Deployed deploy(String yaml) throws IOException {
    return new Deployed(broker.bootstrapServers(), folder, yaml);
  }
}
