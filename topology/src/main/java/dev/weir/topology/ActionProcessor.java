package dev.weir.topology;

import dev.weir.engine.ActionJudge;
import dev.weir.engine.Delivery;
import dev.weir.engine.Grants;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Wire;
import java.util.List;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Judges each action on the stream thread, since that takes no call, and audits the decision. */
final class ActionProcessor extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  static final String DECISIONS = "decisions";
  static final String AUDIT = "action-audit";

  private final ActionJudge judge;
  private final Grants grants;
  private final SecretMasker masker;
  private final Observer observer;
  private final Backlog backlog;

  ActionProcessor(
      ActionJudge judge, Grants grants, SecretMasker masker, Observer observer, Backlog backlog) {
    this.backlog = backlog;
    this.observer = observer;
    this.judge = judge;
    this.grants = grants;
    this.masker = masker;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    super.init(context);
    context.schedule(
        AsyncProcessor.TICK,
        PunctuationType.WALL_CLOCK_TIME,
        now -> {
          if (backlog.pace().wantsCommit()) {
            context.commit();
          }
        });
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    RecordMetadata metadata = context().recordMetadata().orElseThrow();
    Delivery delivery = ScreenWork.deliveryOf(record, metadata);
    CarriedHeader.Carried carried = CarriedHeader.from(record.headers(), masker);
    ActionJudge.Judgement judgement =
        carried.whole()
            ? judge.judge(delivery, grants)
            : judge.refuse(delivery, CarriedHeader.TOO_LARGE);
    Position position = new Position(metadata.partition(), metadata.offset());
    ActionDecision decision = judgement.decision().askedAt(position);
    AuditRecord audit =
        new AuditRecord.Judged(
            Wire.VERSION, decision, judgement.action(), position, List.of(), judgement.grantKey());
    Output.of(DECISIONS, decision.id(), decision, carried.headers()).forward(context(), observer);
    Output.of(AUDIT, decision.id(), audit, carried.headers()).forward(context(), observer);
    backlog.pace().wroteDecision();
  }
}
