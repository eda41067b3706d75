package dev.weir.topology;

import dev.weir.engine.ActionJudge;
import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Wire;
import java.util.List;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;

/**
 * Writes decisions and their audit records, and has them committed at once.
 *
 * @param step names the processor's two sinks
 */
record DecisionWriter(String step, Observer observer, Backlog backlog) {
  String decisions() {
    return step + "-decisions";
  }

  String audit() {
    return step + "-audit";
  }

  void commitPromptly(ProcessorContext<byte[], byte[]> context) {
    context.schedule(
        AsyncProcessor.TICK,
        PunctuationType.WALL_CLOCK_TIME,
        now -> {
          if (backlog.pace().wantsCommit()) {
            context.commit();
          }
        });
  }

  void write(
      ProcessorContext<byte[], byte[]> context,
      ActionJudge.Judgement judgement,
      Position position,
      List<CarriedHeader> headers) {
    ActionDecision decision = judgement.decision().askedAt(position);
    AuditRecord audited =
        new AuditRecord.Judged(
            Wire.VERSION,
            decision,
            judgement.action(),
            position,
            judgement.planted(),
            judgement.grantKey());
    write(context, Output.of(decisions(), decision.id(), decision, headers));
    write(context, Output.of(audit(), decision.id(), audited, headers));
  }

  /** Writes a record for which an agent waits. */
  void write(ProcessorContext<byte[], byte[]> context, Output output) {
    output.forward(context, observer);
    backlog.pace().wroteDecision();
  }
}
