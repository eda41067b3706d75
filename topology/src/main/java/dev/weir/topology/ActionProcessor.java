package dev.weir.topology;

import dev.weir.engine.ActionJudge;
import dev.weir.engine.Delivery;
import dev.weir.engine.Grants;
import dev.weir.engine.Ruled;
import dev.weir.engine.sessions.Reach;
import dev.weir.engine.sessions.Suspicion;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.Position;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/**
 * Judges each action on the stream thread, since that takes no call. One that has a session and a
 * destination goes on to that session, and the others are answered here.
 */
final class ActionProcessor extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  static final String SESSIONS = "action-sessions";

  private final ActionJudge judge;
  private final Grants grants;
  private final SecretMasker masker;
  private final DecisionWriter out;

  ActionProcessor(ActionJudge judge, Grants grants, SecretMasker masker, DecisionWriter out) {
    this.judge = judge;
    this.grants = grants;
    this.masker = masker;
    this.out = out;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    super.init(context);
    out.commitPromptly(context);
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    RecordMetadata metadata = context().recordMetadata().orElseThrow();
    Delivery delivery = ScreenWork.deliveryOf(record, metadata);
    CarriedHeader.Carried carried = CarriedHeader.from(record.headers(), masker);
    Ruled ruled =
        carried.whole() ? judge.rule(delivery) : judge.refuse(delivery, CarriedHeader.TOO_LARGE);
    Position position = new Position(metadata.partition(), metadata.offset());
    Reach reach = ruled.reach();
    if (reach == null) {
      out.write(context(), ruled.concluded(Suspicion.NONE, grants), position, carried.headers());
    } else {
      out.write(context(), SessionEvent.of(SESSIONS, reach, ruled, position, carried.headers()));
    }
  }
}
