package dev.weir.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.engine.Admission;
import dev.weir.engine.Admitted;
import dev.weir.engine.Cancellable;
import dev.weir.engine.Delivery;
import dev.weir.engine.Engine;
import dev.weir.engine.Grants;
import dev.weir.engine.Outcome;
import dev.weir.engine.sessions.Notes;
import dev.weir.policy.SecretMasker;
import dev.weir.verdicts.AuditRecord;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Oversize;
import dev.weir.verdicts.Position;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.Verdict;
import dev.weir.verdicts.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** The pipeline's work: each inbound record becomes one verdict and one audit record. */
record ScreenWork(Engine engine, SecretMasker masker, Grants grants, InboundTopic inbound)
    implements Work {
  static final String VERDICTS = "verdicts";
  static final String AUDIT = "audit";
  static final String SESSIONS = "request-sessions";

  static Delivery deliveryOf(Record<byte[], byte[]> record, RecordMetadata metadata) {
    String place = metadata.topic() + "-" + metadata.partition() + "-" + metadata.offset();
    return new Delivery(record.key(), record.value(), place);
  }

  @Override
  public Intake admit(Record<byte[], byte[]> record, RecordMetadata metadata) {
    Position position = new Position(metadata.partition(), metadata.offset());
    Delivery delivery = deliveryOf(record, metadata);
    CarriedHeader.Carried carried = CarriedHeader.from(record.headers(), masker);
    Admission admission =
        carried.whole()
            ? engine.admitter().admitAtOnce(delivery)
            : engine.admitter().refuse(delivery, CarriedHeader.TOO_LARGE);
    if (admission instanceof Admission.Deferred deferred) {
      return new Intake.Document(
          Pending.bookmark(deferred.id(), position, carried.headers()),
          () -> intakeOf(engine.admitter().admit(delivery), position, carried.headers()));
    }
    return intakeOf(admission, position, carried.headers());
  }

  @Override
  public Intake resume(Pending stored) {
    return stored.holdsContent()
        ? new Intake.Later(stored)
        : new Intake.Document(
            stored, () -> intakeOf(readAgain(stored), stored.position(), stored.headers()));
  }

  /** A topic that was made again has other records at the old offsets, so the id is checked. */
  private Admission readAgain(Pending bookmark) {
    String id = bookmark.request().id();
    byte[] value =
        inbound
            .recordAt(bookmark.position(), this::isClosed)
            .map(ConsumerRecord::value)
            .orElse(null);
    Admission admission = engine.admitter().admit(new Delivery(id.getBytes(UTF_8), value, id));
    boolean isOther = admission instanceof Admitted admitted && !admitted.id().equals(id);
    return value == null || isOther
        ? new Admission.Refused(
            Verdict.unread(
                id,
                null,
                Decision.STRICT,
                Reason.INVALID_REQUEST,
                "it left the inbound topic before its document was read; send it again"))
        : admission;
  }

  private Intake intakeOf(Admission admission, Position position, List<CarriedHeader> headers) {
    if (admission instanceof Admitted admitted) {
      return new Intake.Later(Pending.of(admitted, position, headers));
    }
    Outcome refusal = Outcome.of((Admission.Refused) admission);
    return new Intake.Now(outputs(refusal, engine.admitter().oversize(), position, headers));
  }

  @Override
  public CompletableFuture<List<Output>> start(Pending pending) {
    return Cancellable.map(
        engine.screening().screen(pending.request(), grants.asOfNow()),
        outcome -> outputs(outcome, pending));
  }

  @Override
  public List<Output> failed(Pending pending) {
    return outputs(engine.screening().failed(pending.request(), FAILURE), pending);
  }

  /** The session hears of held content too, since a reviewer may release it. */
  private static List<Output> outputs(Outcome outcome, Pending pending) {
    Admitted request = pending.request();
    List<Output> outputs =
        new ArrayList<>(
            outputs(outcome, request.oversize(), pending.position(), pending.headers()));
    Notes notes = request.notes();
    if (notes != null) {
      boolean flagged = outcome.verdict().reason() == Reason.FLAGGED;
      outputs.add(SessionEvent.of(SESSIONS, flagged ? notes.withoutFields() : notes));
    }
    return outputs;
  }

  @Override
  public boolean isClosed() {
    return engine.screening().screener().isClosed();
  }

  static List<Output> outputs(
      Outcome outcome, Oversize oversize, Position position, List<CarriedHeader> headers) {
    Verdict verdict = outcome.verdict().reached(Instant.now(), position);
    AuditRecord audit =
        new AuditRecord.Screened(Wire.VERSION, verdict, outcome.items(), oversize, position);
    return List.of(
        Output.of(VERDICTS, verdict.id(), verdict, headers),
        Output.of(AUDIT, verdict.id(), audit, headers));
  }
}
