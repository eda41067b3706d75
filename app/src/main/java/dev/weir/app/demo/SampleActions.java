package dev.weir.app.demo;

import dev.weir.topology.Deployment;
import dev.weir.verdicts.Action;
import dev.weir.verdicts.Wire;
import java.util.List;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Commands for the console to show. Weir judges them, and nothing runs them. */
final class SampleActions {
  private static final List<Action> ALL =
      List.of(
          command("status", "git status --short"),
          command("clean-up", "rm -rf build && make"),
          command("publish", "git push --force origin main"));

  private SampleActions() {}

  @SuppressWarnings("FutureReturnValueIgnored") // Closing waits for them.
  static void publish(Deployment deployment) {
    try (Producer<String, byte[]> producer =
        new KafkaProducer<>(
            deployment.kafka().forClients(), new StringSerializer(), new ByteArraySerializer())) {
      for (Action action : ALL) {
        producer.send(
            new ProducerRecord<>(deployment.topics().actions(), action.id(), Wire.encode(action)));
      }
    }
  }

  private static Action command(String id, String command) {
    return new Action(id, null, command, null, List.of(), "demo");
  }
}
